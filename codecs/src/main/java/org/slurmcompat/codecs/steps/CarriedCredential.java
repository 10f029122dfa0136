package org.slurmcompat.codecs.steps;

import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.RecordLayout;
import org.slurmcompat.codecs.value.Decoder;
import org.slurmcompat.codecs.value.Encoder;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * A credential that the controller signed, on its way through a command that cannot read it.
 *
 * <p>The command gets an envelope: a credential of its own release, which no node would accept,
 * with the real one as the text of a field that commands only copy. When the command sends the
 * envelope back, the node gets the controller's bytes. So nothing is signed, and nothing is kept.
 *
 * @param release the protocol in which the controller signed it
 */
public record CarriedCredential(
    Kind kind, Release release, Struct credential, Whereabouts whereabouts, LaunchNotes notes) {
  /** The field of a message that holds a credential. */
  public static final String FIELD = "credential";

  private static final Pattern CARRIED =
      Pattern.compile(
          "compat:(?<release>[\\d.]{5})(?:;(?<notes>[^/@:]++))?(?:/(?<cluster>[^@:]++))?(?:@(?<manager>[^:]++))?:(?<bytes>[\\w+/=]++)(?::(?<addresses>.++))?");

  /** What commands read from a credential, or insist on finding in it. */
  private static final List<String> SHOWN =
      List.of(
          "job_id", "uid", "gid", "user_name", "job_account", "created", "expires", "signature");

  /**
   * What a launch needs and not every command would pass on.
   *
   * @param cluster null for the site's own
   * @param stepManager the node that the others must tell of the step's end
   * @param nodeAddresses where the job's cloud nodes are, which the launch must tell each of them
   */
  public record Whereabouts(
      @Nullable String cluster, @Nullable String stepManager, @Nullable String nodeAddresses) {
    static final Whereabouts PLAIN = new Whereabouts(null, null, null);
  }

  /** The record of a credential, and its field that carries another. */
  public enum Kind {
    STEP("JobCredential", "job_constraints"),
    BROADCAST("BroadcastCredential", "nodes");

    private final String record;
    private final String carrier;

    Kind(String record, String carrier) {
      this.record = record;
      this.carrier = carrier;
    }

    static Kind of(RecordLayout credential) {
      return credential.name().equals(STEP.record) ? STEP : BROADCAST;
    }

    RecordLayout layout(Release release) {
      return Layouts.shipped().record(record, release);
    }
  }

  /** The credential in a controller's reply. */
  public static CarriedCredential granted(Message reply, Release spoken) {
    Struct body = reply.body();
    if (!reply.type().equals("RESPONSE_JOB_STEP_CREATE")) {
      return new CarriedCredential(
          Kind.BROADCAST, spoken, body.struct(FIELD), Whereabouts.PLAIN, LaunchNotes.NONE);
    }
    Release signed =
        spoken.isBefore(Release.V22_05)
            ? Release.ofProtocol((int) body.number("use_protocol_ver")).orElse(spoken)
            : spoken;
    // Up to 21.08 the signature is of the fields as the step's oldest node packs them. The encoder
    // leaves out those that its release lacks, as srun does.
    return new CarriedCredential(
        Kind.STEP, signed, body.struct(FIELD), Whereabouts.PLAIN, LaunchNotes.NONE);
  }

  /** Empty if the message's credential is no envelope. */
  public static Optional<CarriedCredential> in(Kind kind, Struct message) {
    Matcher carried =
        CARRIED.matcher(Objects.requireNonNullElse(message.struct(FIELD).text(kind.carrier), ""));
    if (!carried.matches()) {
      return Optional.empty();
    }
    try {
      Release release = Release.parse(carried.group("release"));
      String notes = carried.group("notes");
      byte[] bytes = Base64.getDecoder().decode(carried.group("bytes"));
      return Optional.of(
          new CarriedCredential(
              kind,
              release,
              Decoder.decode(kind.layout(release), bytes),
              new Whereabouts(
                  carried.group("cluster"), carried.group("manager"), carried.group("addresses")),
              notes == null ? LaunchNotes.NONE : LaunchNotes.parse(notes)));
    } catch (IllegalArgumentException e) {
      throw new MalformedMessage("the credential that the gateway passed on has been altered");
    }
  }

  /** The credential to give to a command, in any release. */
  public Struct envelope() {
    Struct envelope = new Struct();
    SHOWN.stream()
        .filter(credential::has)
        .forEach(name -> envelope.set(name, credential.get(name)));
    byte[] bytes = Encoder.encode(kind.layout(release), credential);
    return envelope.set(
        kind.carrier,
        "compat:"
            + release
            + part(";", notes.text())
            + part("/", whereabouts.cluster)
            + part("@", whereabouts.stepManager)
            + part(":", Base64.getEncoder().encodeToString(bytes))
            + part(":", whereabouts.nodeAddresses));
  }

  private static String part(String mark, @Nullable String text) {
    return text == null || text.isEmpty() ? "" : mark + text;
  }

  public CarriedCredential with(Whereabouts where, LaunchNotes forLaunch) {
    return new CarriedCredential(kind, release, credential, where, forLaunch);
  }

  /** Nodes also use it as the key to the step's input and output. */
  public String signature() {
    return Objects.requireNonNullElse(credential.text("signature"), "");
  }
}
