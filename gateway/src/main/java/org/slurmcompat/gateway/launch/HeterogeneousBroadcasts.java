package org.slurmcompat.gateway.launch;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.steps.CarriedCredential;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * {@code sbcast} to a heterogeneous job. Up to 24.11 the controller grants the nodes of all
 * components for the first one's id. From 25.05 the command asks for each component in turn.
 */
final class HeterogeneousBroadcasts {
  static final String REQUEST = "REQUEST_JOB_SBCAST_CRED";

  private HeterogeneousBroadcasts() {}

  /**
   * The controller's last reply to a request, which this may change.
   *
   * @param send sends the request as it then stands
   */
  static CompletableFuture<Message> ask(
      Struct request, Release client, Release cluster, Supplier<CompletableFuture<Message>> send) {
    boolean asksForEach = client.isAtLeast(Release.V25_05);
    if (asksForEach == cluster.isAtLeast(Release.V25_05)
        || request.number("het_job_offset") != NO_VAL) {
      return send.get();
    }
    return send.get()
        .thenCompose(
            reply -> {
              if (isForFirstComponent(reply) && asksForEach) {
                request.set("het_job_offset", 0);
                return send.get();
              }
              // A step's program goes only to that step's nodes.
              if (isForFirstComponent(reply) && request.number("step_id") == NO_VAL) {
                throw new Refusal(
                    "sbcast of Slurm %s would reach only the first component of this job on a cluster of %s; name each, as in --jobid=%d+0"
                        .formatted(client, cluster, request.number("job_id")));
              }
              return CompletableFuture.completedFuture(reply);
            });
  }

  private static boolean isForFirstComponent(Message reply) {
    return reply.body().get(CarriedCredential.FIELD) instanceof Struct granted
        && granted.number("het_job_id") == granted.number("job_id");
  }
}
