package org.slurmcompat.codecs.coverage;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.layout.LayoutError;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout;
import org.slurmcompat.codecs.layout.Table;
import org.slurmcompat.codecs.plan.Loss;
import org.slurmcompat.codecs.plan.Plan;
import org.slurmcompat.codecs.plan.Plans;
import org.slurmcompat.matrix.Release;

/** What becomes of each message between a client's release and a cluster's. */
public record Coverage(Release client, Release cluster) {
  /** Without these there is no submitting, listing or cancelling, and a pair is of no use. */
  private static final List<String> ESSENTIAL =
      List.of(
          "REQUEST_PING",
          "REQUEST_SUBMIT_BATCH_JOB",
          "REQUEST_JOB_INFO",
          "REQUEST_NODE_INFO",
          "REQUEST_PARTITION_INFO",
          "REQUEST_KILL_JOB",
          "RESPONSE_SLURM_RC",
          "RESPONSE_SUBMIT_BATCH_JOB",
          "RESPONSE_JOB_INFO",
          "RESPONSE_NODE_INFO",
          "RESPONSE_PARTITION_INFO");

  /** The essential messages for which no plan compiles; none if the gateway serves the pair. */
  public List<String> essentialsMissing() {
    return ESSENTIAL.stream().filter(name -> !compiles(name)).toList();
  }

  /** The client's requests that the cluster's release lacks. */
  public List<MessageLayout> requestsLacking() {
    return messages().filter(message -> message.isRequest() && !inCluster(message.name())).toList();
  }

  /** For each message that both have and that can lose something, what it can lose. */
  public Map<MessageLayout, List<Loss>> losses(boolean ofRequests) {
    Map<MessageLayout, List<Loss>> losses = new LinkedHashMap<>();
    messages()
        .filter(message -> message.isRequest() == ofRequests && inCluster(message.name()))
        .forEach(
            message ->
                losses.put(
                    message,
                    plan(message).losses().stream().filter(loss -> !isErrorCode(loss)).toList()));
    losses.values().removeIf(List::isEmpty);
    return losses;
  }

  /**
   * Some records have a field for an error code, which no user sets; hundreds would bury the rest.
   */
  private boolean isErrorCode(Loss loss) {
    Table codes = Layouts.shipped().table("ErrorCode");
    return Stream.of(client, cluster)
        .anyMatch(release -> codes.entry(loss.what(), release).isPresent());
  }

  private Stream<MessageLayout> messages() {
    Layouts layouts = Layouts.shipped();
    return layouts.messageNames().stream().flatMap(name -> layouts.message(name, client).stream());
  }

  private boolean inCluster(String name) {
    return Layouts.shipped().message(name, cluster).isPresent();
  }

  private boolean compiles(String name) {
    try {
      return inCluster(name) && Layouts.shipped().message(name, client).map(this::plan).isPresent();
    } catch (LayoutError incomplete) {
      return false;
    }
  }

  private Plan plan(MessageLayout message) {
    return Plans.of(
        message.name(),
        message.isRequest()
            ? Direction.request(client, cluster)
            : Direction.reply(cluster, client));
  }
}
