package org.slurmcompat.it.soak;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.io.PrintStream;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.slurmcompat.it.soak.Attempt.Route;

/** What a soak did and found. */
record Report(List<Attempt> attempts, Judge judge, Footprint footprint, List<Finding> findings) {
  boolean hasFaults() {
    return findings.stream().anyMatch(Finding::isFault);
  }

  void print(PrintStream out) {
    List<Attempt> through = attempts.stream().filter(each -> each.route() != Route.DIRECT).toList();
    out.printf(
        "%nThrough the gateway %9s %12s %12s %12s %12s%n",
        "commands", "undisturbed", "take-over", "outage", "Slurm's");
    for (Work work : Work.values()) {
      List<Attempt> ofKind = through.stream().filter(each -> each.work() == work).toList();
      out.printf(
          "%-19s %9d %12s %12s %12s %12s%n",
          work,
          ofKind.size(),
          succeeded(ofKind, List::isEmpty),
          succeeded(
              ofKind, met -> !met.isEmpty() && met.stream().allMatch(Disturbance::isTakeOver)),
          succeeded(ofKind, met -> met.stream().anyMatch(Disturbance::isGatewayOutage)),
          succeeded(
              ofKind,
              met ->
                  met.stream().noneMatch(Disturbance::isGatewayOutage)
                      && !met.stream().allMatch(Disturbance::isTakeOver)));
    }
    out.println("Each pair is how many succeeded, of those that met that kind of disturbance.");
    out.printf("Direct, for comparison: %d commands%n", attempts.size() - through.size());
    out.println(
        "Disturbances: "
            + judge.disturbances().stream()
                .collect(groupingBy(Disturbance::kind, TreeMap::new, counting())));
    out.println("The last gateway: " + footprint);
    list(out, "Slurm's own doing", false);
    list(out, "Faults", true);
  }

  private String succeeded(List<Attempt> all, Predicate<List<Disturbance>> met) {
    List<Attempt> those = all.stream().filter(each -> met.test(judge.during(each.span()))).toList();
    return those.stream().filter(Attempt::succeeded).count() + "/" + those.size();
  }

  private void list(PrintStream out, String heading, boolean faults) {
    List<Finding> those = findings.stream().filter(each -> each.isFault() == faults).toList();
    out.printf("%n%s: %d%n", heading, those.size());
    those.forEach(each -> out.println("  " + each.text()));
  }
}
