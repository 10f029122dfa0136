package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.Release;

/**
 * The memory of a job that asked for all of its nodes', by {@code --mem=0} or for want of a
 * default. Up to 20.11 sacct prints an amount per node, which the controller fills in when the job
 * starts. A later sacct prints the total among the requested resources. Each release records only
 * what its own sacct reads.
 */
public final class AccountedMemory implements Meaning {
  /** The database has fixed ids for these two in its lists, such as {@code 1=4,2=64000,4=1}. */
  private static final Pattern MEGABYTES = Pattern.compile("(?:^|,)2=(\\d{1,18})(?:,|$)");

  private static final Pattern NODES = Pattern.compile("(?:^|,)4=(\\d{1,18})(?:,|$)");

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    boolean hasTotal = crossing.from().isAtLeast(Release.V21_08);
    boolean wantsTotal = crossing.to().isAtLeast(Release.V21_08);
    if (crossing.fieldName().equals("req_mem")) {
      return hasTotal && !wantsTotal ? Optional.of(perNode(crossing)) : Optional.empty();
    }
    return wantsTotal && !hasTotal ? Optional.of(withTotal(crossing)) : Optional.empty();
  }

  private static Rule withTotal(Crossing crossing) {
    SourceField asked = crossing.read("tres_req_str");
    SourceField given = crossing.read("tres_alloc_str");
    return Rule.value(
        row -> {
          String list = row.text(asked);
          if (list == null || list.isEmpty() || MEGABYTES.matcher(list).find()) {
            return list;
          }
          long total = count(MEGABYTES, row.text(given));
          return total == 0 ? list : list + ",2=" + total;
        });
  }

  private static Rule perNode(Crossing crossing) {
    SourceField asked = crossing.read("req_mem");
    SourceField given = crossing.read("tres_alloc_str");
    SourceField commandLine = crossing.read("submit_line");
    return Rule.number(
        row -> {
          long amount = row.number(asked);
          if (amount != 0 || String.valueOf(row.text(commandLine)).contains(" --mem-per-g")) {
            return amount;
          }
          String list = row.text(given);
          return count(MEGABYTES, list) / Math.max(1, count(NODES, list));
        });
  }

  private static long count(Pattern resource, @Nullable String list) {
    Matcher item = resource.matcher(String.valueOf(list));
    return item.find() ? Long.parseLong(item.group(1)) : 0;
  }
}
