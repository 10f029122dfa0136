package org.slurmcompat.it.abi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import org.slurmcompat.it.lab.Result;

/** What libabigail's abidiff says of two libraries. */
record Abidiff(String report) {
  private static final int FAILURE_BITS = 3;

  static Abidiff of(Workshop shop, String arguments) throws Exception {
    Result result = shop.run("abidiff --no-default-suppression " + arguments);
    assertThat(result.exit() & FAILURE_BITS).as(result.out()).isZero();
    return new Abidiff(result.out());
  }

  /** In the order of {@link Outcome#counts}. It counts symbols with and without types apart. */
  List<Integer> counts() {
    return List.of(
        sum("Function", "Removed"),
        sum("Function", "Added"),
        sum("Variable", "Removed"),
        sum("Variable", "Added"));
  }

  boolean findsABreak() {
    return sum("\\w+", "Removed") + sum("\\w+", "Changed") > 0;
  }

  private int sum(String kind, String change) {
    return Pattern.compile("(?m)^" + kind + ".* summary:.*?\\b(\\d+) " + change)
        .matcher(report)
        .results()
        .mapToInt(found -> Integer.parseInt(found.group(1)))
        .sum();
  }
}
