package org.slurmcompat.it.soak;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The memory of one gateway process at even intervals under steady work, and its descriptors when
 * idle afterwards, beside those of a gateway that has done next to nothing.
 */
record Footprint(List<Double> megabytes, long freshDescriptors, long finalDescriptors) {
  private static final double GROWTH_ALLOWED = 1.1;

  /** The journal of used credentials has a file for each five minutes that it covers. */
  private static final int FURTHER_DESCRIPTORS_ALLOWED = 5;

  List<Finding> findings() {
    List<Finding> findings = new ArrayList<>();
    // The first quarter is left out: Java is still compiling then.
    if (quarter(3) > quarter(1) * GROWTH_ALLOWED) {
      findings.add(Finding.fault("The gateway's memory grew"));
    }
    if (finalDescriptors > freshDescriptors + FURTHER_DESCRIPTORS_ALLOWED) {
      findings.add(Finding.fault("The gateway kept descriptors"));
    }
    return findings;
  }

  /** The median of a quarter of the samples. */
  private double quarter(int index) {
    int size = megabytes.size();
    List<Double> sorted =
        megabytes.subList(index * size / 4, (index + 1) * size / 4).stream().sorted().toList();
    return sorted.get(sorted.size() / 2);
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%.0f, %.0f, %.0f and %.0f MB by quarter; %d descriptors when idle, and %d in a fresh one",
        quarter(0),
        quarter(1),
        quarter(2),
        quarter(3),
        finalDescriptors,
        freshDescriptors);
  }
}
