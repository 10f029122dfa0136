package org.slurmcompat.it.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.matrix.SlurmCommands;

/**
 * compat check with no argument, by a user who cannot read the key. Each fault is the login host's
 * own, so the shared cluster stays as it is. The clients are those of the image that has Java.
 */
class CheckIT {
  private static final String TOOLS_CLIENT = "22.05:22.05";

  private static final String SETUP =
      """
      cd "$(mktemp -d)"
      mkdir bin
      for command in /opt/client/%s/bin/{%s}; do
        [[ ! -e $command || $command -ef /opt/lab/absent ]] || ln -s $command bin
      done
      export SLURM_CONF=$PWD/slurm.conf
      printf '%%s\\n' ClusterName=lab SlurmctldHost=ctl SlurmUser=slurm >slurm.conf
      mkdir other; ln -s /usr/bin/{java,dirname,readlink} other

      own_munged() {
        munged --force --socket $PWD/m --key-file $1 --pid-file $PWD/m.pid --log-file $PWD/m.log --seed-file $PWD/m.seed
        trap 'kill $(<m.pid)' EXIT
        echo AuthInfo=socket=$PWD/m >>slurm.conf
      }
      """;

  private static final String CHECK =
      """

      bin/squeue >/dev/null 2>&1; echo $? >&2
      PATH=$PWD/bin:$PWD/other /usr/local/bin/compat check --format json --timeout 60
      """;

  @EachPair(besideJava = true, byDefault = "22.05:20.11,22.05:22.05,22.05:24.11")
  void findsTheControllersVersionAndAnySkew(Pair pair) throws IOException {
    JsonNode report = check(pair, "");
    assertThat(report.at("/summary/commands").asText()).isEqualTo(pair.client().toString());
    assertThat(report.at("/summary/controller").asText()).isEqualTo(pair.controller().toString());
    assertThat(report.findValuesAsText("rule"))
        .hasSize(pair.isTranslated() ? 1 : 0)
        .allMatch(id -> id.startsWith("window.client-"));
  }

  @EachPair(besideJava = true, byDefault = "22.05:24.11", translatedOnly = true)
  void seesThroughTheGateway(Pair pair) throws IOException {
    pair.foreign();
    JsonNode report = check(pair, "cp /lab/clients/%s/slurm.conf .".formatted(pair.client()));
    assertThat(report.get("findings")).isEmpty();
    assertThat(report.at("/summary/throughGateway").asBoolean()).isTrue();
  }

  /** 24.11 answers a bad credential with an error; earlier releases hang up, as they do on skew. */
  @EachPair(besideJava = true, byDefault = TOOLS_CLIENT + ",22.05:24.11")
  void aWrongKeyIsNotSkew(Pair pair) throws IOException {
    JsonNode report = check(pair, "head -c 32 /dev/urandom >key; own_munged $PWD/key");
    assertThat(report.findValuesAsText("rule")).containsExactly("live.key");
  }

  @EachPair(besideJava = true, byDefault = TOOLS_CLIENT)
  void aDriftingClockIsNotAWrongKey(Pair pair) throws IOException {
    JsonNode report =
        check(
            pair,
            """
            export LD_PRELOAD=$(echo /usr/lib/*/faketime/libfaketimeMT.so.1) FAKETIME=+20m
            export FAKETIME_DONT_FAKE_MONOTONIC=1 FAKETIME_FORCE_MONOTONIC_FIX=0
            cp /lab/munge.key key; own_munged $PWD/key
            """);
    assertThat(report.findValuesAsText("rule")).startsWith("live.clock").doesNotContain("live.key");
    assertThat(report.at("/findings/0/message").asText()).containsPattern("1[12]\\d\\d s behind");
  }

  @EachPair(besideJava = true, byDefault = TOOLS_CLIENT)
  void aControllerThatIsDownIsNotSkew(Pair pair) throws IOException {
    JsonNode report =
        check(pair, "printf '%s\\n' SlurmctldPort=6900 MessageTimeout=1 >>slurm.conf");
    assertThat(report.findValuesAsText("rule")).containsExactly("live.controller-down");
  }

  /** Runs the check after the fault, and holds its exit code against that of a real squeue. */
  private static JsonNode check(Pair pair, String fault) throws IOException {
    pair.cluster().direct(pair.client());
    Result result =
        pair.cluster()
            .tools()
            .run(
                ALICE,
                SETUP.formatted(pair.client(), String.join(",", SlurmCommands.NAMES))
                    + fault
                    + CHECK);
    assertThat(result.err()).as(result.out()).isEqualTo(result.exit() + "\n");
    return new ObjectMapper().readTree(result.out());
  }
}
