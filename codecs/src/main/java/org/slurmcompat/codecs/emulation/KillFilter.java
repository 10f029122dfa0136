package org.slurmcompat.codecs.emulation;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.conf.HostList;

/** The conditions of {@code scancel --ctld}, all of which a job has to meet. */
final class KillFilter {
  private static final long ANY_STATE = 12;

  private static final List<String> STATES = List.of("PENDING", "RUNNING", "SUSPENDED");
  private static final String UNEQUAL = "!=";
  private static final String LACKS = "does not include";

  /** With what a job that fails it is reported: a newer controller's text, which scripts match. */
  private record Condition(Predicate<ListedJob> holds, Function<ListedJob, String> complaint) {}

  private final List<Condition> conditions = new ArrayList<>();

  KillFilter(Struct request) {
    add("account", UNEQUAL, request.text("account"), field("account"), String::equals);
    add("name", UNEQUAL, request.text("job_name"), field("name"), String::equals);
    add("partition", LACKS, request.text("partition"), field("partition"), KillFilter::isAmong);
    add("qos", UNEQUAL, request.text("qos"), field("qos"), String::equals);
    add("reservation", LACKS, request.text("reservation"), field("resv_name"), KillFilter::isAmong);
    long state = request.number("state");
    if (state != ANY_STATE) {
      add("state", UNEQUAL, stateName(state), job -> stateName(job.baseState()), String::equals);
    }
    if (request.text("user_name") != null) {
      add(
          "user id",
          UNEQUAL,
          Long.toString(request.number("user_id")),
          field("user_id"),
          String::equals);
    }
    String nodelist = request.text("nodelist");
    if (nodelist != null) {
      Set<String> wanted = hosts(nodelist);
      conditions.add(
          new Condition(
              job -> job.fields().text("nodes") != null,
              job -> "Job does not have nodes but filter has nodes " + nodelist));
      add(
          "nodes",
          "does not intersect with",
          nodelist,
          field("nodes"),
          (unused, held) -> HostList.expand(held).stream().anyMatch(wanted::contains));
    }
    // A star marks a key that the job got by default.
    add(
        "wckey",
        UNEQUAL,
        request.text("wckey"),
        field("wckey"),
        (wanted, key) -> key.equals(wanted) || key.equals("*" + wanted));
  }

  private void add(
      String what,
      String relation,
      @Nullable String wanted,
      Function<ListedJob, @Nullable Object> value,
      BiPredicate<String, String> fits) {
    if (wanted != null) {
      conditions.add(
          new Condition(
              job ->
                  value.apply(job) != null && fits.test(wanted, String.valueOf(value.apply(job))),
              job ->
                  "Job %s %s %s filter %s %s"
                      .formatted(
                          what,
                          Objects.toString(value.apply(job), "(null)"),
                          relation,
                          what,
                          wanted)));
    }
  }

  private static Function<ListedJob, @Nullable Object> field(String name) {
    return job -> job.fields().get(name);
  }

  private static String stateName(long state) {
    return state < STATES.size() ? STATES.get((int) state) : Long.toString(state);
  }

  /** A waiting job lists every partition and reservation that it may use. */
  private static boolean isAmong(String wanted, String list) {
    return List.of(list.split(",", -1)).contains(wanted);
  }

  private static Set<String> hosts(String nodelist) {
    try {
      return Set.copyOf(HostList.expand(nodelist));
    } catch (IllegalArgumentException e) {
      throw new Refusal("--nodelist: " + e.getMessage());
    }
  }

  boolean isEmpty() {
    return conditions.isEmpty();
  }

  /** The complaint of the first condition that rules the job out. */
  Optional<String> unmetBy(ListedJob job) {
    return conditions.stream()
        .filter(condition -> !condition.holds.test(job))
        .map(condition -> condition.complaint.apply(job))
        .findFirst();
  }
}
