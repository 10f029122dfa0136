package org.slurmcompat.codecs.meaning;

import org.slurmcompat.matrix.Release;

/**
 * The variables by which a command in a job finds its cluster. The client's lead to the gateway.
 */
final class ClusterVariables {
  private ClusterVariables() {}

  static void adapt(Variables variables, Sender sender, Release cluster) {
    // From 20.02 a node names its own file.
    variables.set("SLURM_CONF", cluster == Release.V19_05 ? sender.siteConf() : null);
    variables.remove("SLURM_CONF_SERVER");
    // A node sets it anew, if its release has it.
    variables.remove("SLURM_WORKING_CLUSTER");
    InheritedCommands.intercept(variables, sender.nodeCommands(), cluster);
  }
}
