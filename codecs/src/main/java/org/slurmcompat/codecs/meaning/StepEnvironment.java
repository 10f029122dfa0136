package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.Optional;
import java.util.function.Predicate;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.ReleaseSpan;

/** The environment of a step's tasks, which may run the node's own commands. */
public final class StepEnvironment implements Meaning {

  /** Their srun takes any job that it finds itself in for a heterogeneous one. */
  private static final ReleaseSpan MISNAMING = ReleaseSpan.parse("20.02..22.05");

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    Release from = crossing.from();
    Release to = crossing.to();
    if (from == to) {
      return Optional.empty();
    }
    SourceField environment = crossing.read(crossing.fieldName());
    SourceField leader = crossing.read("het_job_id");
    SourceField logLevel = crossing.read("slurmd_debug");
    SourceField binding = crossing.read("tres_bind");
    Predicate<Row> launchesSplitStep = SplitStep.isLaunched(crossing);
    TresVariables resources = new TresVariables(from, to);
    return Optional.of(
        Rule.value(
            row -> {
              Variables variables = new Variables(row.value(environment));
              ClusterVariables.adapt(variables, row.sender(), to);
              // srun leaves these out, with the shell's own, when told to export only some.
              if (variables.get("PWD") != null || to.isBefore(Release.V23_11)) {
                LauncherVariables.adapt(variables, from, to);
              }
              boolean isHeterogeneous = row.number(leader) != NO_VAL;
              if (!isHeterogeneous && !MISNAMING.contains(to)) {
                variables.remove("SLURM_JOB_CPUS_PER_NODE_PACK_GROUP_0");
              }
              // Only salloc sets this. No srun gives its own job's variables the newer names.
              if (from == Release.V19_05 && variables.get("SLURM_NNODES_PACK_GROUP_0") != null) {
                JobEnvironment.addHetGroupNames(variables);
              }
              // A batch job has this in every release up to 23.02, but a plain step of 19.05 does
              // not.
              if (to == Release.V19_05 && !isHeterogeneous) {
                variables.removeIfEqual("SLURM_NODE_ALIASES", "(null)");
              }
              AllocatedResources.removeWithheld(variables);
              TypedGpus.removeNoted(variables);
              StepLogLevel.adapt(variables, row.number(logLevel), from, to);
              boolean isSplit = launchesSplitStep.test(row);
              if (isSplit) {
                SplitStep.removeCountsOfComponents(variables, from, to);
              } else {
                resources.addTypedBinding(variables, row.text(binding));
              }
              resources.respell(variables, isHeterogeneous || isSplit);
              // The version after this name is that of the client's build, not of the node's.
              if (MpiPlugin.type(variables).startsWith(MpiPlugin.PMIX)) {
                variables.set(MpiPlugin.VARIABLE, MpiPlugin.PMIX);
              }
              return variables.entries();
            }));
  }
}
