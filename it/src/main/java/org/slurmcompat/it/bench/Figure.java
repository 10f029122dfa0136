package org.slurmcompat.it.bench;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One row of the table of targets.
 *
 * @param ratios of the other routes, by name, to what the row is measured beside
 * @param detail where the time went
 */
record Figure(
    String work,
    String beside,
    Map<String, Double> ratios,
    double value,
    Target target,
    String detail) {
  /** A bound, and the format of a value that is held to it. */
  record Target(String format, double bound, boolean isUpper) {
    static Target atMost(double ratio) {
      return new Target("%.2f", ratio, true);
    }

    static Target atLeast(double ratio) {
      return new Target("%.2f", ratio, false);
    }

    String show(double value) {
      return String.format(Locale.ROOT, format, value);
    }

    boolean isMetBy(double value) {
      return isUpper ? value <= bound : value >= bound;
    }
  }

  /** The column of what would remain if translating cost nothing. */
  static final String FLOOR = "Floor";

  /** From the times of one command on each route. */
  static Figure of(String work, Routes.Timing timing, Target target, String detail) {
    Map<String, Double> times = new LinkedHashMap<>(timing.medians());
    times.put(FLOOR, timing.floor(1));
    return of(work, times, "ms", target, detail);
  }

  /** From each route's figure, of which the first is the direct one. */
  static Figure of(
      String work, Map<String, Double> figures, String unit, Target target, String detail) {
    double direct = figures.values().iterator().next();
    Map<String, Double> ratios = new HashMap<>();
    figures.forEach((route, figure) -> ratios.put(route, figure / direct));
    return new Figure(
        work,
        String.format(Locale.ROOT, "%.1f %s", direct, unit),
        ratios,
        requireNonNull(ratios.get(Routes.GATEWAY)),
        target,
        detail);
  }

  /** Prints a Markdown table, and the details below it. */
  static void print(List<Figure> figures) {
    System.out.printf(
        "| Work | Beside | %s | %s | Untranslated | Floor | slurm-compat | Target |%n|---|---|---|---|---|---|---|---|%n",
        Routes.RELAY, Routes.ALONE);
    for (Figure figure : figures) {
      Target target = figure.target;
      System.out.printf(
          "| %s | %s | %s | %s | %s | %s | %s | %s %s, %s |%n",
          figure.work,
          figure.beside,
          figure.ratio(Routes.RELAY),
          figure.ratio(Routes.ALONE),
          figure.ratio(Routes.UNTRANSLATED),
          figure.ratio(FLOOR),
          target.show(figure.value),
          target.isUpper ? "At most" : "At least",
          target.show(target.bound),
          target.isMetBy(figure.value) ? "met" : "**missed**");
    }
    System.out.println();
    figures.stream()
        .filter(figure -> !figure.detail.isEmpty())
        .forEach(figure -> System.out.printf("%s: %s%n", figure.work, figure.detail));
  }

  private String ratio(String route) {
    Double ratio = ratios.get(route);
    return ratio == null ? "" : String.format(Locale.ROOT, "%.2f", ratio);
  }
}
