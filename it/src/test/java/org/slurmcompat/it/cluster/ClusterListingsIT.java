package org.slurmcompat.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;

/** sinfo and scontrol show print what the cluster's own do. */
class ClusterListingsIT {
  private static final String SINFO =
      """
      sinfo --format='%P %a %l %L %D %t %N %F %g %h %p'
      sinfo --all --Node --format='%N %P %T %C %z %m %d %w %f %b %G %o %n %E %u' | sort
      sinfo --summarize --noheader | tr -s ' '
      sinfo --nodes=n1 --partition=short --noheader --Format=nodelist,allocmem,cpusstate,gresused:80
      sinfo --reservation | tr -s ' '
      """;
  private static final String SHOW =
      "for what in nodes 'node n2' partitions reservations licenses topology; do scontrol --all --oneliner show $what; done";
  private static final String ABSENT =
      "for what in burstbuffer bbstat federation 'node n9' 'partition none'; do scontrol show $what || echo failed; done";
  private static final String NEXT = "\necho =====\n";

  @EachPair(translatedOnly = true)
  void listsABusyCluster(Pair pair) {
    pair.cluster().awaitIdleNodes();
    pair.own()
        .output(
            ALICE,
            "sbatch --nodelist=n1 -n 4 --mem=1500 --gres=gpu:t4:1 -L matlab:2 --wrap 'sleep 600'");
    try {
      pair.own()
          .output(
              ROOT,
              """
          until [ "$(squeue -h -u alice -o %T)" = RUNNING ]; do sleep 0.1; done
          scontrol create reservation Reservation=later Start=2040-01-02T03:04:05 Duration=90 \
            Nodes=n2 Users=bob Licenses=ansys:1 Flags=WEEKLY
          scontrol update NodeName=n2 State=DRAIN Reason='noisy fan'
          """);
      String script = SINFO + NEXT + SHOW + NEXT + ABSENT;
      String[] own = pair.own().output(ALICE, script).split("=====", -1);
      String[] foreign = pair.foreign().output(ALICE, script).split("=====", -1);

      assertThat(foreign[0])
          .isEqualToNormalizingWhitespace(own[0])
          .contains("4/12/0/16", "noisy fan", "later");
      Shown.of(foreign[1]).assertAgreesWith(Shown.of(own[1]), "ExtSensorsJoules", "ExtSensorsTemp");
      assertThat(foreign[2]).isEqualTo(own[2]);
    } finally {
      pair.own()
          .run(ROOT, "scontrol delete Reservation=later; scontrol update NodeName=n2 State=RESUME");
      pair.cluster().cancelAllJobs();
    }
  }

  /** Partitions name nodes by their place in the list, and n1 comes first. */
  @EachPair(translatedOnly = true)
  void aHiddenNodeKeepsItsPlace(Pair pair) {
    String hide =
        "for name in main short parked; do scontrol update PartitionName=$name Hidden=%s; done;";
    String list =
        "sinfo --Node --noheader --format='%N %P %m'; scontrol -o show nodes | cut -d' ' -f1";
    try {
      pair.own()
          .output(ROOT, hide.formatted("YES") + "scontrol create PartitionName=open Nodes=n2");
      assertThat(pair.foreign().output(BOB, list)).isEqualTo("n2 open 48000\nNodeName=n2");
    } finally {
      pair.own().output(ROOT, hide.formatted("NO") + "scontrol delete PartitionName=open");
    }
  }

  @EachPair(translatedOnly = true, clients = "23.02..")
  void printsJson(Pair pair) throws IOException {
    pair.cluster().awaitIdleNodes();
    String printed =
        pair.foreign()
            .output(
                ALICE,
                "sinfo --json; for what in nodes partitions licenses reservations; do scontrol --json show $what; done");
    List<JsonNode> documents =
        new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(printed).readAll();

    assertThat(documents)
        .hasSize(5)
        .allSatisfy(document -> assertThat(document.path("errors")).isEmpty());
    assertThat(documents.get(0).path("sinfo").findValues("partition"))
        .extracting(partition -> partition.path("name").asText())
        .contains("main", "short", "parked");
    assertThat(documents.get(1).path("nodes"))
        .extracting(
            node ->
                Stream.of("name", "effective_cpus", "real_memory", "weight", "state")
                    .map(key -> node.path(key).toString())
                    .collect(Collectors.joining(" ")))
        .containsExactly("\"n1\" 16 64000 10 [\"IDLE\"]", "\"n2\" 16 48000 20 [\"IDLE\"]");
    assertThat(documents.get(2).path("partitions"))
        .extracting(partition -> partition.at("/nodes/configured").asText())
        .containsExactly("n[1-2]", "n1", "n[1-2]");
    assertThat(documents.get(3).path("licenses"))
        .extracting(licence -> licence.path("Total").asInt())
        .containsExactlyInAnyOrder(10, 4);
  }
}
