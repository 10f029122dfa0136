package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes a job's options into the variables from which its srun inherits them. */
final class OptionVariables {
  private static final long APPEND = 1;
  private static final long PROFILE_NONE = 1;
  private static final List<Map.Entry<Long, String>> PROFILES =
      List.of(
          Map.entry(0x2L, "Energy"),
          Map.entry(0x8L, "Lustre"),
          Map.entry(0x10L, "Network"),
          Map.entry(0x4L, "Task"));
  private static final Map<Long, String> NAMED_FREQUENCIES =
      Map.of(
          0x80000001L, "Low",
          0x80000002L, "Medium",
          0x80000003L, "High",
          0x80000004L, "Highm1",
          0x80400000L, "SchedUtil",
          0x80800000L, "UserSpace",
          0x81000000L, "PowerSave",
          0x82000000L, "Performance",
          0x84000000L, "OnDemand",
          0x88000000L, "Conservative");

  private final SourceField name;
  private final SourceField openMode;
  private final SourceField profile;
  private final SourceField samplingIntervals;
  private final SourceField lowestFrequency;
  private final SourceField highestFrequency;
  private final SourceField governor;

  OptionVariables(Crossing crossing) {
    name = crossing.read("name");
    openMode = crossing.read("open_mode");
    profile = crossing.read("profile");
    samplingIntervals = crossing.read("acctg_freq");
    lowestFrequency = crossing.read("cpu_freq_min");
    highestFrequency = crossing.read("cpu_freq_max");
    governor = crossing.read("cpu_freq_gov");
  }

  void addTo(Row row, Variables variables) {
    long mode = row.number(openMode);
    add(variables, "SLURM_JOB_NAME", row.text(name));
    add(variables, "SLURM_OPEN_MODE", mode == 0 ? null : mode == APPEND ? "a" : "t");
    add(variables, "SLURM_PROFILE", profiles(row.number(profile)));
    add(variables, "SLURM_ACCTG_FREQ", row.text(samplingIntervals));
    add(variables, "SLURM_CPU_FREQ_REQ", cpuFrequency(row));
  }

  private static void add(Variables variables, String name, @Nullable String value) {
    if (value != null && !value.isEmpty()) {
      variables.set(name, value);
    }
  }

  private static String profiles(long bits) {
    return bits == PROFILE_NONE
        ? "None"
        : PROFILES.stream()
            .filter(kind -> (bits & kind.getKey()) != 0)
            .map(Map.Entry::getValue)
            .collect(Collectors.joining(","));
  }

  /** The argument of --cpu-freq: a governor, a frequency, a range, or a range and a governor. */
  private @Nullable String cpuFrequency(Row row) {
    String lowest = frequency(row.number(lowestFrequency));
    String highest = frequency(row.number(highestFrequency));
    String policy = frequency(row.number(governor));
    if (lowest == null || highest == null) {
      return highest == null ? policy : highest;
    }
    return lowest + "-" + highest + (policy == null ? "" : ":" + policy);
  }

  private static @Nullable String frequency(long kilohertzOrName) {
    return kilohertzOrName == 0 || kilohertzOrName == NO_VAL
        ? null
        : NAMED_FREQUENCIES.getOrDefault(kilohertzOrName, Long.toString(kilohertzOrName));
  }
}
