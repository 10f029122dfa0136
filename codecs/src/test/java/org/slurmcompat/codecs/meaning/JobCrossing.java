package org.slurmcompat.codecs.meaning;

import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.plan.Plans;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** Sends a job description through the shipped plan of a pair of releases. */
final class JobCrossing {
  static final long NO_VAL = 0xfffffffeL;
  static final long NO_VAL16 = 0xfffe;
  static final Sender ALICE = new Sender(1001, 2001);

  private static final String MESSAGE = "REQUEST_SUBMIT_BATCH_JOB";

  private JobCrossing() {}

  /** A new job that asks for nothing. */
  static Struct newJob() {
    return new Struct()
        .set("job_id", NO_VAL)
        .set("num_tasks", NO_VAL)
        .set("min_nodes", NO_VAL)
        .set("max_nodes", NO_VAL)
        .set("cpus_per_task", NO_VAL16)
        .set("ntasks_per_node", NO_VAL16);
  }

  static Struct update() {
    return newJob().set("job_id_str", "42").set("mail_type", NO_VAL16);
  }

  static Struct cross(String client, String controller, Struct job) {
    Release from = Release.parse(client);
    Release to = Release.parse(controller);
    byte[] body =
        Plans.of(MESSAGE, Direction.request(from, to))
            .translate(new Message(MESSAGE, job).encode(from), ALICE)
            .toByteArray();
    return Message.decode(MESSAGE, to, body).body();
  }
}
