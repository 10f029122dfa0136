package org.slurmcompat.codecs.meaning;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import org.slurmcompat.matrix.script.SrunOptions;

/**
 * From 23.02 srun hands the GPU options of its own job down to the tasks, as variables. The steps
 * of a job that is submitted from there then ask for those GPUs, and fail. On an older cluster the
 * tasks go without these variables, unless the user set them in place of the option.
 */
final class TypedGpus {
  /** Takes their names from the allocation to the launch. srun exports every SLURM_ variable. */
  private static final String NOTE = "SLURM_COMPAT_WITHHELD";

  private static final Map<String, String> OPTIONS =
      Map.of(
          "SLURM_GPUS", "--gpus",
          "SLURM_GPUS_PER_NODE", "--gpus-per-node",
          "SLURM_GPUS_PER_SOCKET", "--gpus-per-socket",
          "SLURM_GPUS_PER_TASK", "--gpus-per-task",
          "SLURM_CPUS_PER_GPU", "--cpus-per-gpu",
          "SLURM_MEM_PER_GPU", "--mem-per-gpu");

  private TypedGpus() {}

  static void note(Variables ofAllocation, SrunOptions typed) {
    String names =
        OPTIONS.entrySet().stream()
            .filter(option -> typed.hasAny(option.getValue()))
            .map(Map.Entry::getKey)
            .sorted()
            .collect(joining(","));
    if (!names.isEmpty()) {
      ofAllocation.set(NOTE, names);
    }
  }

  static void removeNoted(Variables ofTasks) {
    String note = ofTasks.get(NOTE);
    if (note == null) {
      return;
    }
    List<String> noted = List.of(note.split(",", -1));
    ofTasks.names().stream()
        .filter(name -> noted.contains(name.replaceFirst("_(PACK|HET)_GROUP_\\d+$", "")))
        .forEach(ofTasks::remove);
    ofTasks.remove(NOTE);
  }
}
