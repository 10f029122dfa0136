package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** The variables that tell a job's memory and GPUs, which srun sets from 23.02. */
final class AllocatedResources {
  private static final long PER_CPU = Long.MIN_VALUE;
  private static final List<String> MEMORY = List.of("SLURM_MEM_PER_NODE", "SLURM_MEM_PER_CPU");

  /** SLURM_GPUS_PER_NODE is missing because a request does not tell it from --gres. */
  private static final Map<String, String> GPU_VARIABLES =
      Map.of(
          "tres_per_job", "SLURM_GPUS",
          "tres_per_socket", "SLURM_GPUS_PER_SOCKET",
          "tres_per_task", "SLURM_GPUS_PER_TASK",
          "cpus_per_tres", "SLURM_CPUS_PER_GPU",
          "mem_per_tres", "SLURM_MEM_PER_GPU");

  private AllocatedResources() {}

  /**
   * An older srun inside the step would ask for that memory again, and wait for it for ever. A
   * newer srun leaves a variable alone that is set, even to nothing.
   */
  static void withhold(Variables ofAllocation) {
    MEMORY.forEach(name -> ofAllocation.setIfAbsent(name, ""));
  }

  /** So it is only for the step of the srun that made the allocation. */
  static boolean isWithheld(Variables ofTasks) {
    return MEMORY.stream().map(ofTasks::get).anyMatch(""::equals);
  }

  /** Also drops what a newer srun says of each task's resources, and an older one does not. */
  static void removeWithheld(Variables ofTasks) {
    if (isWithheld(ofTasks)) {
      ofTasks.names().stream()
          .filter(name -> name.startsWith("SLURM_TRES_"))
          .forEach(ofTasks::remove);
    }
    MEMORY.forEach(name -> ofTasks.removeIfEqual(name, ""));
  }

  /** The launch adds a component's GPUs per task to this list, but does not know its CPUs. */
  static Optional<String> cpusBesideGpus(Struct job, Release client) {
    long cpus = job.number("cpus_per_task");
    return cpus != NO_VAL16
            && TresCount.parse(job.text("tres_per_task"), client).stream()
                .anyMatch(TresCount::isGpu)
        ? Optional.of("cpu:" + cpus)
        : Optional.empty();
  }

  static Map<String, String> variables(Struct job, Struct allocation, Release client) {
    Map<String, String> variables = new TreeMap<>();
    long memory = allocation.number("pn_min_memory");
    if (memory != 0) {
      variables.put(MEMORY.get((memory & PER_CPU) == 0 ? 0 : 1), Long.toString(memory & ~PER_CPU));
    }
    GPU_VARIABLES.forEach(
        (field, name) -> {
          String gpus = TresCount.asGpuOption(TresCount.parse(job.text(field), client));
          if (!gpus.isEmpty()) {
            variables.put(name, gpus);
          }
        });
    // Only up to 20.11 does a job have both. A newer srun inside it gives up if it inherits both.
    if (client.isBefore(Release.V21_08) && job.number("cpus_per_task") != NO_VAL16) {
      variables.remove("SLURM_CPUS_PER_GPU");
    }
    return variables;
  }
}
