package org.slurmcompat.gateway.ledger;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.controller.ClusterId;
import org.slurmcompat.gateway.net.Listener;
import org.slurmcompat.gateway.pipeline.Body;
import org.slurmcompat.matrix.Release;

/**
 * What a later process must know of one allocation, step or launch that the gateway carries.
 *
 * @param release what the command speaks
 * @param sinceMillis when the command last asked
 * @param request for an allocation, and else null
 * @param otherCluster the cluster of the job, or null for the site's own
 */
public record Note(
    Kind kind,
    String release,
    long sinceMillis,
    List<Stand> ports,
    Work work,
    @Nullable Asked request,
    @Nullable String otherCluster) {
  /** What the command is doing. */
  public enum Kind {
    ALLOCATION,
    /** It has asked for a step, and may be waiting for it. */
    STEP,
    LAUNCH,
    ATTACH;

    /** Whether the tasks' input and output pass through the gateway. */
    public boolean hasTasks() {
      return this == LAUNCH || this == ATTACH;
    }
  }

  /** What comes to a port. */
  public enum Use {
    /** The grant of an allocation. The command closes the port once it has it. */
    GRANT,
    MESSAGES,
    STREAMS
  }

  /**
   * A port of the command.
   *
   * @param standIn the gateway's port in its place, or 0 where daemons reach the command directly
   */
  public record Stand(Use use, Listener listener, int standIn) {}

  /**
   * The job and step, as far as the controller has named them.
   *
   * @param tasks one more than the highest task number
   */
  public record Work(long job, long step, long component, long tasks) {

    /** The request may have reached the controller, and no answer has come. */
    public static final Work UNANSWERED = ofJob(0);

    /** The controller has made nothing. */
    public static final Work NONE = ofJob(NO_VAL);

    public static Work ofJob(long job) {
      return new Work(job, NO_VAL, NO_VAL, 0);
    }

    /** The step that a message names. */
    public static Work ofStep(Struct message, long tasks) {
      return new Work(
          message.number("job_id"),
          message.number("step_id"),
          message.has("step_het_comp") ? message.number("step_het_comp") : NO_VAL,
          tasks);
    }

    /** The fields by which a message names it. */
    public Struct fields() {
      return new Struct().set("job_id", job).set("step_id", step).set("step_het_comp", component);
    }
  }

  /** A request in the command's release, with its body in Base64. */
  public record Asked(String type, String body) {
    /** Leaves out the environment, which may hold the user's secrets. */
    public static Asked of(Body request) {
      Message message = request.decode();
      message.components().forEach(job -> job.set("environment", List.of()));
      return new Asked(
          request.type(), Base64.getEncoder().encodeToString(message.encode(request.release())));
    }
  }

  public Note with(Work known) {
    return new Note(kind, release, sinceMillis, ports, known, request, otherCluster);
  }

  public Note on(ClusterId cluster) {
    return new Note(kind, release, sinceMillis, ports, work, request, cluster.other());
  }

  public ClusterId cluster() {
    return new ClusterId(otherCluster);
  }

  public Optional<Message> decodeRequest() {
    return Optional.ofNullable(request)
        .map(
            asked ->
                Message.decode(
                    asked.type, Release.parse(release), Base64.getDecoder().decode(asked.body)));
  }
}
