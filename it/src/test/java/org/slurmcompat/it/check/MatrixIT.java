package org.slurmcompat.it.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;
import org.slurmcompat.cli.Compat;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Result;

/** The matrix against what real Slurm does. */
class MatrixIT {
  @EachPair
  void aPairIsNativeExactlyIfTheControllerAnswersTheClient(Pair pair) {
    Result direct =
        pair.cluster()
            .direct(pair.client())
            .run(
                ALICE,
                """
                export SLURM_CONF=$(mktemp)
                printf '%s\\n' ClusterName=lab SlurmctldHost=ctl SlurmUser=slurm >$SLURM_CONF
                squeue && sinfo
                """);
    String[] versions = {
      "--client", pair.client().toString(), "--controller", pair.controller().toString()
    };
    boolean works = direct.exit() == 0;

    assertThat(compat("check", versions).exit()).as(direct.err()).isEqualTo(works ? 0 : 1);
    assertThat(compat("matrix", versions).out())
        .contains(works ? "State: native" : "State: gateway");
    assertThat(pair.foreign().output(ALICE, "squeue >/dev/null; sinfo -h -p short -o %N"))
        .isEqualTo("n1");
  }

  private static Result compat(String command, String... arguments) {
    StringWriter out = new StringWriter();
    int exit =
        Compat.commandLine()
            .setOut(new PrintWriter(out))
            .execute(
                Stream.concat(Stream.of(command), Stream.of(arguments)).toArray(String[]::new));
    return new Result(exit, out.toString(), "");
  }
}
