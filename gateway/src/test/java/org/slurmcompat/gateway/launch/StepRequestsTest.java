package org.slurmcompat.gateway.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.slurmcompat.codecs.auth.ThisProcess;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.net.Budget;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.pipeline.Answer;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.gateway.pipeline.FarEnd;
import org.slurmcompat.gateway.pipeline.Interpreter;
import org.slurmcompat.gateway.site.Selection;
import org.slurmcompat.matrix.Release;

/** The rules for steps read fields by name, and each release lacks some. */
class StepRequestsTest {
  private static final long JOB = 7;

  @TempDir Path state;

  /** Has one job of four CPUs on one node. */
  private record Controller(Release release) implements FarEnd {
    @Override
    public CompletableFuture<Answer> send(Body question) {
      Struct job = new Struct().set("job_id", JOB).set("cpus_per_task", 2).set("num_cpus", 4);
      Struct node = new Struct().set("cpus", 16).set("sockets", 2).set("cores", 4);
      Message reply =
          switch (question.type()) {
            case "REQUEST_JOB_ALLOCATION_INFO" ->
                new Message(
                    "RESPONSE_JOB_ALLOCATION_INFO",
                    job.set("node_list", "n1")
                        .set("num_cpu_groups", 1)
                        .set("cpus_per_node", List.of(4L))
                        .set("cpu_count_reps", List.of(1L)));
            case "REQUEST_JOB_INFO_SINGLE" ->
                new Message("RESPONSE_JOB_INFO", new Struct().set("jobs", List.of(job)));
            case "REQUEST_NODE_INFO_SINGLE" ->
                new Message("RESPONSE_NODE_INFO", new Struct().set("nodes", List.of(node)));
            default -> new Message("RESPONSE_SLURM_RC", new Struct());
          };
      Body body = Body.of(reply, release);
      return CompletableFuture.completedFuture(
          Answer.unsigned(body.header(), body.array(), Runnable::run));
    }
  }

  private static Struct twoTasks(int cpus) {
    return new Struct()
        .set("job_id", JOB)
        .set("task_dist", 1)
        .set("min_nodes", 1)
        .set("num_tasks", 2)
        .set("cpu_count", cpus);
  }

  private static List<Struct> shapes() {
    return List.of(
        twoTasks(2).set("flags", 0x9),
        twoTasks(2).set("flags", 0x1).set("exclusive", 1),
        twoTasks(6).set("flags", 0x1).set("exclusive", 1).set("threads_per_core", 1),
        twoTasks(1).set("flags", 0xd).set("overcommit", 1),
        twoTasks(2).set("flags", 0x9).set("cpus_per_tres", "gpu:2"));
  }

  /** Each shape with each line, which an older request shows only by the id of its process. */
  private static List<Struct> steps(Namesakes shells) throws IOException {
    List<Struct> steps = new ArrayList<>(shapes());
    for (String options : List.of("-N1 true", "--ntasks-per-core=1 true", "-n2 -w n1 true")) {
      long pid = shells.start("srun", options);
      shapes()
          .forEach(
              step -> steps.add(step.set("srun_pid", pid).set("submit_line", "srun " + options)));
    }
    return steps;
  }

  @ParameterizedTest
  @EnumSource(Release.class)
  void everyClientsStepsAreCompletedFor(Release cluster) throws IOException {
    StepRequests requests = new StepRequests(new OwnJobs(state), Runnable::run);
    try (Transport transport = new Transport();
        Namesakes shells = new Namesakes();
        Budget.Account memory = new Budget(1L << 30).open(1001)) {
      List<Struct> steps = steps(shells);
      Sender caller = new Sender(ThisProcess.UID, 1001);
      for (Release client : Release.values()) {
        Interpreter controller =
            new Interpreter(transport, client, caller, memory, new Controller(cluster));
        for (Struct step : steps) {
          Message asked = Body.of(new Message("REQUEST_JOB_STEP_CREATE", step), client).decode();
          Message sent =
              requests.translate(asked, controller, new Selection(false, false, false)).join();

          assertThat(Body.of(sent, cluster).decode().body().asMap())
              .as("%s on %s", client, cluster)
              .containsEntry("job_id", JOB)
              .containsEntry("num_tasks", 2L);
        }
      }
    }
  }
}
