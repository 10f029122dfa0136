package org.slurmcompat.codecs.meaning;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.Release;

/**
 * The variables through which sbatch tells srun what each task gets. Up to 23.02 they speak of GPUs
 * ({@code SLURM_GPUS_PER_TASK}, {@code SLURM_GPU_BIND}), and since of any resource.
 */
record TresVariables(Release from, Release to) {
  private static final String CPUS_PER_TASK = "SLURM_CPUS_PER_TASK";
  private static final String GPUS_PER_TASK = "SLURM_GPUS_PER_TASK";
  private static final String TRES_PER_TASK = "SLURM_TRES_PER_TASK";
  private static final String GPU_BIND = "SLURM_GPU_BIND";
  private static final String TRES_BIND = "SLURM_TRES_BIND";
  private static final Pattern NAME_AND_COMPONENT =
      Pattern.compile(
          "(?:%s)((?:_(?:PACK|HET)_GROUP_\\d+)?)"
              .formatted(
                  String.join(
                      "|", CPUS_PER_TASK, GPUS_PER_TASK, TRES_PER_TASK, GPU_BIND, TRES_BIND)));

  /** In a heterogeneous step only the names of components gain a general form. */
  void respell(Variables variables, boolean isHeterogeneousStep) {
    if (Tres.spellAlike(from, to)) {
      return;
    }
    List<String> components =
        variables.names().stream()
            .map(NAME_AND_COMPONENT::matcher)
            .filter(Matcher::matches)
            .map(name -> name.group(1))
            .filter(
                component -> !(isHeterogeneousStep && component.isEmpty() && gainsGeneralForm()))
            .filter(component -> to != Release.V19_05 || !component.startsWith("_HET_"))
            .distinct()
            .toList();
    for (String component : components) {
      if (to.isAtLeast(Release.V23_11)) {
        toGeneralForm(variables, component);
      } else if (from.isAtLeast(Release.V23_02)) {
        toGpuForm(variables, component);
      }
    }
  }

  private boolean gainsGeneralForm() {
    return from.isBefore(Release.V23_11) && to.isAtLeast(Release.V23_11);
  }

  /** An older srun exports no {@code --gpu-bind}, so the implied binding would take its place. */
  void addTypedBinding(Variables variables, @Nullable String ofLaunch) {
    if (gainsGeneralForm() && variables.get(GPUS_PER_TASK) != null) {
      TresBinding.parse(ofLaunch).stream()
          .filter(binding -> binding.resource().equals("gpu"))
          .filter(binding -> !ZeroGpusPerTask.isBoundFor(binding, from, to))
          .forEach(binding -> variables.setIfAbsent(GPU_BIND, binding.method()));
    }
  }

  private void toGeneralForm(Variables variables, String component) {
    // No release that spells GRES without their prefix writes this variable.
    List<TresCount> perTask =
        new ArrayList<>(TresCount.parse(variables.get(TRES_PER_TASK + component), to));
    if (from.isBefore(Release.V23_11)) {
      String gpus = variables.get(GPUS_PER_TASK + component);
      // Inside a job the list has that job's counts, which this command's options override.
      if (gpus != null && !perTask.containsAll(TresCount.ofGpuOption(gpus))) {
        perTask.removeIf(TresCount::isGpu);
        perTask.addAll(0, TresCount.ofGpuOption(gpus));
      }
      String gpuBind = variables.get(GPU_BIND + component);
      List<TresBinding> asked =
          gpuBind != null
              ? List.of(new TresBinding("gpu", gpuBind))
              // Inside a batch job of this cluster, the variable is already there.
              : TresBinding.parse(gpus == null ? variables.get(TRES_BIND + component) : null);
      List<TresCount> bound = perTask.stream().filter(item -> !item.isCpu()).toList();
      variables.set(
          TRES_BIND + component, TresBinding.spell(TresBinding.withImplied(asked, bound), to));
      // A newer srun gives up when it finds GPUs per task under both names.
      variables.remove(GPUS_PER_TASK + component);
      variables.remove(GPU_BIND + component);
      String cpus = variables.get(CPUS_PER_TASK + component);
      if (cpus != null && !perTask.contains(TresCount.cpus(cpus))) {
        perTask.removeIf(TresCount::isCpu);
        perTask.add(0, TresCount.cpus(cpus));
      }
    }
    variables.set(
        TRES_PER_TASK + component,
        TresCount.spell(ZeroGpusPerTask.leftOut(perTask, from, to), to, true));
  }

  private void toGpuForm(Variables variables, String component) {
    List<TresCount> perTask = TresCount.parse(variables.get(TRES_PER_TASK + component), from);
    String gpus = TresCount.asGpuOption(perTask);
    if (!gpus.isEmpty()) {
      variables.set(GPUS_PER_TASK + component, gpus);
    }
    List<TresBinding> bindings =
        TresBinding.renewed(TresBinding.parse(variables.get(TRES_BIND + component)), perTask);
    // What --ntasks-per-gpu implies, an older srun refuses to be told as well.
    String tasksPerGpu = variables.get("SLURM_NTASKS_PER_TRES" + component);
    for (TresBinding binding : TresBinding.withoutImplied(bindings, perTask)) {
      // An outer job may have left this binding behind, which no srun up to 20.11 takes.
      boolean isUnknown = binding.isPerTask() && to.isBefore(Release.V21_08);
      if (binding.resource().equals("gpu")
          && !isUnknown
          && !binding.method().equals("single:" + tasksPerGpu)) {
        variables.set(GPU_BIND + component, binding.gpuMethod());
      }
    }
    variables.remove(TRES_BIND + component);
    variables.set(TRES_PER_TASK + component, othersPerTask(perTask));
  }

  private @Nullable String othersPerTask(List<TresCount> perTask) {
    return to.isBefore(Release.V23_02)
        ? null
        : TresCount.spell(
            perTask.stream().filter(item -> !item.isGpu() && !item.isCpu()).toList(), to, true);
  }
}
