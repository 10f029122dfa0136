package org.slurmcompat.gateway.mock;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slurmcompat.codecs.layout.Type;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;

/** What the commonest commands ask, and what a controller might answer. Any release can say it. */
record Dialogue(Message request, Message reply) {
  private static final int JOBS = 50;
  private static final int VARIABLES = 30;
  private static final int DISTRIBUTION_UNKNOWN = 0x2000;

  static List<Dialogue> ofCommands() {
    return List.of(
        new Dialogue(
            new Message("REQUEST_JOB_INFO", new Struct()),
            new Message(
                "RESPONSE_JOB_INFO",
                new Struct()
                    .set("jobs", IntStream.range(0, JOBS).mapToObj(Dialogue::job).toList()))),
        new Dialogue(
            new Message("REQUEST_PARTITION_INFO", new Struct()),
            new Message(
                "RESPONSE_PARTITION_INFO",
                new Struct()
                    .set(
                        "partitions",
                        List.of(new Struct().set("name", "main").set("nodes", "n[1-2]"))))),
        new Dialogue(
            new Message("REQUEST_SUBMIT_BATCH_JOB", submission()),
            new Message("RESPONSE_SUBMIT_BATCH_JOB", new Struct().set("job_id", 1))));
  }

  /** Jobs that wait and jobs that run, with and without GPUs, take different branches. */
  private static Struct job(int number) {
    boolean runs = number % 2 == 0;
    return new Struct()
        .set("job_id", number + 1)
        .set("array_job_id", number % 3)
        .set("job_state", runs ? 1 : 0)
        .set("state_reason", runs ? 0 : 1)
        .set("batch_flag", number % 7 == 0 ? 0 : 1)
        .set("name", "mock")
        .set("partition", "main")
        .set("nodes", runs ? "n1" : null)
        .set("work_dir", "/home")
        .set("std_out", number % 5 == 0 ? "/dev/null" : null)
        .set("tres_per_node", number % 4 == 0 ? "gpu:1" : null)
        .set("tres_req_str", "cpu=1,mem=100M,node=1");
  }

  private static Struct submission() {
    return new Struct()
        .set("job_id", Type.Scalar.U32.noVal())
        .set("name", "mock")
        .set("script", "#!/bin/sh\ntrue\n")
        .set("work_dir", "/home")
        .set(
            "environment",
            Stream.concat(
                    Stream.of("PATH=/usr/bin"),
                    IntStream.range(0, VARIABLES).mapToObj("VARIABLE_%d=1"::formatted))
                .toList())
        .set("task_dist", DISTRIBUTION_UNKNOWN)
        .set("min_cpus", 1)
        .set("num_tasks", Type.Scalar.U32.noVal())
        .set("min_nodes", Type.Scalar.U32.noVal())
        .set("max_nodes", Type.Scalar.U32.noVal())
        .set("cpus_per_task", Type.Scalar.U16.noVal())
        .set("ntasks_per_node", Type.Scalar.U16.noVal())
        .set("shared", Type.Scalar.U16.noVal());
  }
}
