package org.slurmcompat.codecs.meaning;

import java.util.List;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * Gives salloc and srun what they expect of an allocation and this controller does not say. Most of
 * it is variables: a command exports all that stands in its allocation's environment.
 *
 * @param request for the allocation, in the client's release
 */
public record AllocationVariables(
    Message request, Release client, Release controller, boolean sitePacksNodes) {

  /** Completes a message in the client's release, if it grants the allocation. */
  public void addTo(Message reply) {
    List<Struct> jobs = request.components();
    List<Struct> allocations = reply.components();
    for (int i = 0; i < Math.min(jobs.size(), allocations.size()); i++) {
      if (!allocations.get(i).list("cpus_per_node").isEmpty()) {
        add(jobs.get(i), allocations.get(i), jobs.size() > 1 ? "_PACK_GROUP_" + i : "");
      }
    }
  }

  private void add(Struct job, Struct allocation, String component) {
    Variables variables = new Variables(allocation.get("environment"));
    if ((client.isAtLeast(Release.V26_05) && controller.isBefore(Release.V26_05))
        || TasksPerNode.isMiscounted(job, client, controller)) {
      variables.setIfAbsent(
          "SLURM_TASKS_PER_NODE", TasksPerNode.of(job, allocation, sitePacksNodes));
    }
    if (isFromOldSrun(job, client) && controller.isAtLeast(Release.V23_02)) {
      AllocatedResources.variables(job, allocation, client)
          .forEach((name, value) -> variables.setIfAbsent(name + component, value));
      if (!component.isEmpty() && controller.isAtLeast(Release.V23_11)) {
        AllocatedResources.cpusBesideGpus(job, client)
            .ifPresent(cpus -> variables.setIfAbsent("SLURM_TRES_PER_TASK" + component, cpus));
      }
    }
    if (client.isAtLeast(Release.V23_02) && controller.isBefore(Release.V23_02)) {
      // From 23.02 srun takes its step's GRES from the reply, and no longer from its options.
      allocation.set("tres_per_node", job.text("tres_per_node"));
      if (JobPurpose.isSrun(job.text("submit_line"))) {
        AllocatedResources.withhold(variables);
        TypedGpus.note(variables, TypedLine.options(job));
      }
    }
    allocation.set("environment", variables.entries());
  }

  /** Up to 22.05 srun names its command when it asks for an allocation, and salloc does not. */
  public static boolean isFromOldSrun(Struct job, Release client) {
    return client.isBefore(Release.V23_02) && !job.list("argv").isEmpty();
  }
}
