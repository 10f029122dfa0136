package org.slurmcompat.gateway.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.coverage.ClientCommand;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.steps.CarriedCredential;
import org.slurmcompat.codecs.steps.ReturnPorts;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** Makes a command's request fit for a node: its layout, its credential and its ports. */
final class NodeRequests {
  private static final String LAUNCH = "REQUEST_LAUNCH_TASKS";
  private static final String ATTACH = "REQUEST_REATTACH_TASKS";
  private static final String FILE_BLOCK = "REQUEST_FILE_BCAST";
  private static final String STATUS = "REQUEST_DAEMON_STATUS";
  private static final String JOB_OF_PROCESS = "REQUEST_JOB_ID";

  static final Set<String> TYPES =
      Set.of(
          LAUNCH,
          ATTACH,
          FILE_BLOCK,
          "REQUEST_SIGNAL_TASKS",
          "REQUEST_TERMINATE_TASKS",
          "REQUEST_FORWARD_DATA",
          "REQUEST_JOB_STEP_STAT",
          "REQUEST_JOB_STEP_PIDS",
          STATUS,
          JOB_OF_PROCESS);

  /** Up to 21.08 a node takes only a key of this many characters for sattach. */
  private static final int OLD_KEY_LENGTH = 7;

  /** A request, and the release in which to send it. */
  record Translated(Message message, Release release) {}

  private final Parts parts;
  private final PmixVersion pmix;

  NodeRequests(Parts parts, PmixVersion pmix) {
    this.parts = parts;
    this.pmix = pmix;
  }

  /** Nodes of 25.05 and 25.11 accept an earlier release's sattach, and then never answer it. */
  static boolean wouldHang(Header request, Release slurmd) {
    return (slurmd == Release.V25_05 || slurmd == Release.V25_11)
        && request.release().isBefore(Release.V25_05)
        && Frames.typeOf(request).equals(ATTACH);
  }

  /** Refuses a request that the gateway does not take to nodes. */
  static Message decode(Frame frame) {
    Optional<ClientCommand> refused = ClientCommand.refusedFor(Frames.typeOf(frame.header()));
    if (refused.isPresent()) {
      throw new Refusal(refused.get().refusal());
    }
    return Frames.decode(frame, TYPES);
  }

  /** Whether the command prints a text in the answer. One that asks many nodes at once does not. */
  static boolean showsReason(Header request) {
    String type = Frames.typeOf(request);
    return type.equals(STATUS)
        || type.equals(JOB_OF_PROCESS)
        || ClientCommand.refusedFor(type).isPresent();
  }

  /** This blocks. */
  Translated translate(Command command, Message request, Release slurmd) {
    return switch (request.type()) {
      case LAUNCH -> launch(command, request);
      case FILE_BLOCK ->
          withCredential(command, request, carried(CarriedCredential.Kind.BROADCAST, request));
      case ATTACH -> attach(command, request, slurmd);
      default -> new Translated(command.toDaemon(request, slurmd), slurmd);
    };
  }

  /** Shows a text in the terminal of the srun that asked for a launch. This blocks. */
  CompletableFuture<?> explain(Command command, @Nullable Message request, String text)
      throws AuthFailure {
    if (request == null
        || !request.type().equals(LAUNCH)
        || request.body().list("response_ports").isEmpty()) {
      return CompletableFuture.completedFuture(null);
    }
    int port = ((Number) request.body().list("response_ports").get(0)).intValue();
    Struct message =
        new Struct()
            .set("job_id", request.body().number("job_id"))
            .set("message", "error: " + text);
    return new Messenger(parts.core())
        .send(command, StandIns.locate(command, port), new Message("SRUN_USER_MSG", message));
  }

  private Translated launch(Command command, Message request) {
    CarriedCredential carried = carried(CarriedCredential.Kind.STEP, request);
    Translated translated = withCredential(command, request, carried);
    Struct launch = translated.message().body();
    // Nodes compare these with the credential, and some releases' srun leaves them out.
    Stream.of("sluid", "uid", "gid")
        .filter(launch::has)
        .forEach(field -> launch.set(field, carried.credential().number(field)));
    parts.cloud().restore(launch);
    pmix.choose(launch, carried.release());
    String key = carried.signature();
    standIn(
        translated.message(),
        new IoRelay.Ends(command, key, carried.release().isBefore(Release.V21_08), key));
    return translated;
  }

  /** The key is sattach's own invention, which a node only repeats. */
  private Translated attach(Command command, Message request, Release slurmd) {
    Struct given = request.body();
    String commandKey =
        String.valueOf(
            given.has("io_key")
                ? given.text("io_key")
                : given.struct(CarriedCredential.FIELD).text("signature"));
    String digest = UUID.nameUUIDFromBytes(commandKey.getBytes(UTF_8)).toString();
    String nodeKey = slurmd.isBefore(Release.V22_05) ? digest.substring(0, OLD_KEY_LENGTH) : digest;
    Message message = command.toDaemon(request, slurmd);
    Struct keyHolder =
        new Struct()
            .set("uid", command.caller().uid())
            .set("gid", command.caller().gid())
            .set("signature", nodeKey);
    message.body().set("io_key", nodeKey).set(CarriedCredential.FIELD, keyHolder);
    // The step may have been launched in an older protocol than the node's own.
    standIn(message, new IoRelay.Ends(command, nodeKey, true, commandKey));
    return new Translated(message, slurmd);
  }

  private void standIn(Message message, IoRelay.Ends ends) {
    Command command = ends.command();
    ReturnPorts.replace(message, port -> Callback.standIn(parts, command, port, callback -> {}));
    ReturnPorts.collapse(
        message.body(),
        "io_ports",
        port ->
            parts
                .standIns()
                .open(
                    command,
                    port,
                    ends.commandKey(),
                    address ->
                        node ->
                            new IoRelay(
                                    parts.core().transport(),
                                    parts.inbound().connections(),
                                    ends,
                                    address)
                                .start(node)));
  }

  private static Translated withCredential(
      Command command, Message request, CarriedCredential carried) {
    Message message = command.toDaemon(request, carried.release());
    message.body().set(CarriedCredential.FIELD, carried.credential());
    return new Translated(message, carried.release());
  }

  private static CarriedCredential carried(CarriedCredential.Kind kind, Message request) {
    return CarriedCredential.in(kind, request.body())
        .orElseThrow(
            () ->
                new Refusal(
                    "the controller did not grant this credential; --no-allocate needs the cluster's own srun"));
  }
}
