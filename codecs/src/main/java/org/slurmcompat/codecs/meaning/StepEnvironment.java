package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.slurmcompat.matrix.Release;

/** The environment of a step's tasks, which may run the node's own commands. */
public final class StepEnvironment implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    Release from = crossing.from();
    Release to = crossing.to();
    if (from == to) {
      return Optional.empty();
    }
    SourceField environment = crossing.read(crossing.fieldName());
    SourceField logLevel = crossing.read("slurmd_debug");
    return Optional.of(
        Rule.value(
            row -> {
              Variables variables = new Variables(row.value(environment));
              ClusterVariables.adapt(variables, row.sender(), to);
              LauncherVariables.adapt(variables, from, to);
              StepLogLevel.adapt(variables, row.number(logLevel), from, to);
              new TresVariables(from, to).respell(variables);
              // The version after this name is that of the client's build, not of the node's.
              if (MpiPlugin.type(variables).startsWith(MpiPlugin.PMIX)) {
                variables.set(MpiPlugin.VARIABLE, MpiPlugin.PMIX);
              }
              return variables.entries();
            }));
  }
}
