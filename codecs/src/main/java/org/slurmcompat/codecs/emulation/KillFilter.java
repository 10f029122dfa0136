package org.slurmcompat.codecs.emulation;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.conf.HostList;

/** The conditions of {@code scancel --ctld}, all of which a job has to meet. */
final class KillFilter {
  private static final long ANY_STATE = 12;

  private record Condition(String option, Predicate<ListedJob> holds) {}

  private final List<Condition> conditions = new ArrayList<>();

  KillFilter(Struct request) {
    add("--account", request.text("account"), "account", String::equals);
    add("--name", request.text("job_name"), "name", String::equals);
    add("--partition", request.text("partition"), "partition", KillFilter::isAmong);
    add("--qos", request.text("qos"), "qos", String::equals);
    add("--reservation", request.text("reservation"), "resv_name", KillFilter::isAmong);
    // A star marks a key that the job got by default.
    add(
        "--wckey",
        request.text("wckey"),
        "wckey",
        (wanted, key) -> key.equals(wanted) || key.equals("*" + wanted));
    long state = request.number("state");
    if (state != ANY_STATE) {
      conditions.add(new Condition("--state", job -> job.baseState() == state));
    }
    if (request.text("user_name") != null) {
      long uid = request.number("user_id");
      conditions.add(new Condition("--user", job -> job.fields().number("user_id") == uid));
    }
    String nodelist = request.text("nodelist");
    if (nodelist != null) {
      Set<String> wanted = hosts(nodelist);
      add(
          "--nodelist",
          nodelist,
          "nodes",
          (unused, held) -> HostList.expand(held).stream().anyMatch(wanted::contains));
    }
  }

  private void add(
      String option, @Nullable String wanted, String field, BiPredicate<String, String> fits) {
    if (wanted != null) {
      conditions.add(
          new Condition(
              option,
              job -> job.fields().get(field) instanceof String value && fits.test(wanted, value)));
    }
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

  /** The first option that rules the job out. */
  Optional<String> unmetBy(ListedJob job) {
    return conditions.stream()
        .filter(condition -> !condition.holds.test(job))
        .map(Condition::option)
        .findFirst();
  }
}
