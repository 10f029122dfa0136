package org.slurmcompat.it.scripts;

import static org.slurmcompat.it.lab.User.ALICE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Verdict;
import org.slurmcompat.matrix.script.ScriptCheck;

/** Holds the check's verdict on job scripts against that of one release's own sbatch. */
public final class Trial {
  /** Nothing listens on the port, so sbatch gets as far as that with each script that it takes. */
  private static final String RUN =
      """
      cd /lab/%s
      export SLURM_CONF=$(mktemp)
      printf '%%s\\n' ClusterName=lab SlurmctldHost=ctl SlurmctldPort=6900 MessageTimeout=1 \\
        GresTypes=gpu SelectType=select/cons_tres SelectTypeParameters=CR_Core_Memory >$SLURM_CONF
      ls | xargs -P 16 -n 1 bash -c 'out=$(sbatch --test-only $0 2>&1); set -f; echo $0 $out'
      rm $SLURM_CONF
      """;

  /** The results of one release. A miss is a script that passes the check and not sbatch. */
  public record Outcome(int refused, List<String> misses, List<String> falseErrors) {}

  private Trial() {}

  public static Outcome run(Cluster cluster, Installation slurm, List<String> scripts)
      throws IOException {
    String name = "mutated-" + UUID.randomUUID();
    Path directory = Files.createDirectory(cluster.directory().resolve(name));
    for (int i = 0; i < scripts.size(); i++) {
      Files.writeString(directory.resolve(String.valueOf(i)), scripts.get(i));
    }
    List<String> answers =
        cluster
            .direct(slurm)
            .within(Duration.ofMinutes(30))
            .output(ALICE, RUN.formatted(name))
            .lines()
            .toList();
    if (answers.size() != scripts.size()) {
      throw new IOException("%d answers for %d scripts".formatted(answers.size(), scripts.size()));
    }
    int refused = 0;
    List<String> misses = new ArrayList<>();
    List<String> falseErrors = new ArrayList<>();
    for (String answer : answers) {
      String script = scripts.get(Integer.parseInt(answer.split(" ", 2)[0]));
      boolean taken = answer.contains("Unable to contact slurm controller");
      Verdict verdict = ScriptCheck.check("job.sh", script, slurm.release()).orElse(Verdict.CLEAN);
      String shown = script.replace("\r", "\\r").replace("\n", "\\n");
      refused += taken ? 0 : 1;
      if (!taken && verdict.compatible()) {
        misses.add(shown + " => " + answer.split(" ", 2)[1]);
      } else if (taken && !verdict.compatible()) {
        falseErrors.add(
            shown + " => " + verdict.findings().stream().map(Finding::message).toList());
      }
    }
    return new Outcome(refused, misses, falseErrors);
  }
}
