package org.slurmcompat.it.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Result;

/** A foreign client lists jobs and steps as the cluster's own does. */
class JobListingIT {
  private static final Map<Cluster, Queue> QUEUES = new HashMap<>();

  private static final String COLUMNS =
      "%i|%A|%F|%K|%j|%u|%g|%a|%k|%P|%T|%r|%Q|%y|%D|%C|%c|%m|%d|%l|%V|%S|%e|%N|%x|%B|%f|%b|%W|%O|%z|%o|%Z";
  private static final String LONG_COLUMNS =
      "jobid,deadline:25,timemin,numtasks,cpus-per-task,requeue,reqswitch,"
          + "wait4switch,restartcnt,batchflag,allocnodes,allocsid,tres-alloc:80,tres-per-node:30";

  /** Keys whose value moves with the clock. */
  private static final Set<String> MOVING = Set.of("RunTime", "LastSchedEval", "Scheduler");

  /** From 25.11 a client shows no default for the first, and 26.05 splits the second in two. */
  private static final Set<String> RESPELLED = Set.of("StdErr", "OverSubscribe");

  private static Queue queue(Pair pair) {
    return QUEUES.computeIfAbsent(pair.cluster(), cluster -> Queue.submit(cluster.own()));
  }

  @AfterAll
  static void cancelTheQueues() {
    QUEUES.keySet().forEach(Cluster::cancelAllJobs);
  }

  @EachPair
  void squeuePrintsTheSame(Pair pair) {
    Queue queue = queue(pair);
    String script =
        """
        export SQUEUE_SORT=j,i
        squeue -h -o '$COLUMNS' -t all -j $ALL
        squeue -h -O $LONG_COLUMNS -t all -j $ALL
        squeue -h -o '%i %t' -u bob -r
        squeue -h -o '%i %t' -p main -t running -w n1 -A physics
        squeue -h -o '%T %B' -j $RUNNING
        squeue -h -o '%i|%j|%u|%P|%N|%l|%S|%A' -S i --steps=$RUNNING.0
        scontrol write batch_script $RUNNING -
        scontrol wait_job $RUNNING
        """
            .replace("$COLUMNS", COLUMNS)
            .replace("$LONG_COLUMNS", LONG_COLUMNS)
            .replace("$ALL", queue.ids())
            .replace("$RUNNING", queue.running());

    String expected = squeezed(pair.own().output(ALICE, script));

    assertThat(expected).contains("|waiting|alice|", "|follower|bob|", "|inner|", "srun -J inner");
    assertThat(squeezed(pair.foreign().output(ALICE, script))).isEqualTo(expected);
  }

  private static String squeezed(String output) {
    return Shown.plain(output).replaceAll(" +", " ");
  }

  @EachPair
  void scontrolShowsTheSame(Pair pair) {
    Queue queue = queue(pair);
    String script =
        "for job in %s; do scontrol -d show job $job; done; scontrol show step %s.0"
            .formatted(queue.ids().replace(',', ' '), queue.running());

    List<Map<String, String>> expected = Shown.records(pair.own().output(ALICE, script));
    List<Map<String, String>> actual = Shown.records(pair.foreign().output(ALICE, script));

    assertThat(actual).hasSameSizeAs(expected).hasSize(8);
    assertThat(actual.get(0))
        .containsKeys("CPU_IDs", "Mem", "TresPerNode")
        .containsEntry("StdErr", "/home/alice/queue.err");
    List<String> differences = new ArrayList<>();
    for (int i = 0; i < actual.size(); i++) {
      Map<String, String> own = expected.get(i);
      Map<String, String> foreign = actual.get(i);
      foreign.keySet().retainAll(own.keySet());
      foreign.keySet().removeIf(key -> MOVING.contains(key) || RESPELLED.contains(key));
      assertThat(foreign).hasSizeGreaterThan(12);
      foreign.forEach(
          (key, value) -> {
            if (!value.equals(own.get(key))) {
              differences.add("%s is %s, not %s".formatted(key, value, own.get(key)));
            }
          });
    }
    assertThat(differences).isEmpty();
  }

  @EachPair
  void anUnknownJobGivesTheTextThatPortalsMatch(Pair pair) {
    Result result = pair.foreign().run(ALICE, "squeue -h -j 999999");

    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err()).contains("Invalid job id specified");
  }

  /** The second round asks only for changes, and is told that there are none or gets them all. */
  @EachPair(byDefault = "24.11:22.05,20.11:24.11")
  void squeueIterates(Pair pair) {
    queue(pair);

    assertThat(
            pair.foreign()
                .output(ALICE, "stdbuf -oL squeue -h -i 1 -n waiting -o %j | grep -m 2 waiting"))
        .isEqualTo("waiting\nwaiting");
  }

  @EachPair(clients = "23.11..")
  void onlyJobStateAgreesWithTheListing(Pair pair) {
    Queue queue = queue(pair);
    String some = "%s,%s_2,%<s_6,999999".formatted(queue.ended(), queue.array());
    String script =
        "for jobs in '' -j%s -j%s -j%s; do squeue $HOW -h -r -t all -o '%%i %%t' $jobs | sort; done"
            .formatted(queue.array(), queue.hetJob(), some);

    String expected = pair.own().output(ALICE, script);

    assertThat(expected).contains(queue.array() + "_6 PD", queue.hetJob() + "+1 PD");
    assertThat(pair.foreign().with("HOW", "--only-job-state").output(ALICE, script))
        .isEqualTo(expected);
  }

  @EachPair(clients = "24.11")
  void jsonHoldsTheJobAndItsResources(Pair pair) throws IOException {
    String output = pair.foreign().output(ALICE, "squeue --json -j " + queue(pair).running());

    JsonNode listing = new ObjectMapper().readTree(output);
    JsonNode job = listing.at("/jobs/0");
    assertThat(listing.get("errors")).isEmpty();
    assertThat(job.at("/name").asText()).isEqualTo("running");
    assertThat(job.at("/job_state/0").asText()).isEqualTo("RUNNING");
    assertThat(job.at("/time_limit/number").asInt()).isEqualTo(77);
    assertThat(job.at("/tres_per_node").asText()).isEqualTo("gres/gpu:a100:1");
    assertThat(job.at("/job_resources/nodes/allocation/1/name").asText()).isEqualTo("n2");
    assertThat(job.at("/job_resources/nodes/allocation/1/memory/allocated").asInt()).isEqualTo(700);
  }
}
