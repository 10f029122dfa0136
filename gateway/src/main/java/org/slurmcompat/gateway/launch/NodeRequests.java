package org.slurmcompat.gateway.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.meaning.GpusOfEachTask;
import org.slurmcompat.codecs.meaning.InheritedBinding;
import org.slurmcompat.codecs.meaning.InheritedCpus;
import org.slurmcompat.codecs.steps.BroadcastProgram;
import org.slurmcompat.codecs.steps.CarriedCredential;
import org.slurmcompat.codecs.steps.ReturnPorts;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.callbacks.Carried;
import org.slurmcompat.gateway.callbacks.Carrier;
import org.slurmcompat.gateway.callbacks.IoRelay;
import org.slurmcompat.gateway.controller.ClusterId;
import org.slurmcompat.gateway.ledger.Note;
import org.slurmcompat.gateway.nodes.CloudAddresses;
import org.slurmcompat.gateway.pipeline.Party;
import org.slurmcompat.gateway.pipeline.Request;
import org.slurmcompat.gateway.pipeline.Translation;
import org.slurmcompat.matrix.Release;

/** Makes a command's request fit for a node: its layout, its credential and its ports. */
public record NodeRequests(ClusterId cluster, Carrier carrier, PmixVersion pmix) {
  static final String LAUNCH = "REQUEST_LAUNCH_TASKS";
  private static final String BLOCK = "REQUEST_FILE_BCAST";
  private static final String ATTACH = "REQUEST_REATTACH_TASKS";

  /** Up to 21.08 a node takes only a key of this many characters for sattach. */
  private static final int OLD_KEY_LENGTH = 7;

  /** A request, the release in which to send it, and the tasks that it begins to carry. */
  record Translated(Message message, Release release, Optional<Carried> carried) {}

  /** Nodes of 25.05 and 25.11 accept an earlier release's sattach, and then never answer it. */
  static boolean wouldHang(Request request, Release slurmd) {
    return (slurmd == Release.V25_05 || slurmd == Release.V25_11)
        && request.release().isBefore(Release.V25_05)
        && request.type().equals(ATTACH);
  }

  /** The credential of a launch or a broadcast that the gateway has relayed. */
  static Optional<CarriedCredential> envelopeIn(Request request) {
    if (!request.type().equals(LAUNCH) && !request.type().equals(BLOCK)) {
      return Optional.empty();
    }
    Struct body;
    try {
      body = request.decode().body();
    } catch (MalformedMessage notDescribed) {
      return Optional.empty();
    }
    return CarriedCredential.in(
        request.type().equals(LAUNCH)
            ? CarriedCredential.Kind.STEP
            : CarriedCredential.Kind.BROADCAST,
        body);
  }

  CompletableFuture<Translated> translate(Party party, Message request, Release slurmd) {
    return switch (request.type()) {
      case LAUNCH -> launch(party, request);
      case ATTACH -> attach(party, request, slurmd);
      case BLOCK -> block(party, request);
      default -> plain(toNode(party, request, slurmd), slurmd);
    };
  }

  private static CompletableFuture<Translated> block(Party party, Message request) {
    CarriedCredential granted = granted(CarriedCredential.Kind.BROADCAST, request);
    Message message = withCredential(party, request, granted);
    if (BroadcastProgram.isUnnamed(party.release(), granted.release())) {
      BroadcastProgram.nameCopy(message.body(), request.body().struct(CarriedCredential.FIELD));
    }
    return plain(message, granted.release());
  }

  private CompletableFuture<Translated> launch(Party party, Message request) {
    CarriedCredential granted = granted(CarriedCredential.Kind.STEP, request);
    Message message = withCredential(party, request, granted);
    Struct launch = message.body();
    // Nodes compare these with the credential, and some releases' srun leaves them out.
    Stream.of("sluid", "uid", "gid")
        .filter(launch::has)
        .forEach(field -> launch.set(field, granted.credential().number(field)));
    launch
        .set(CloudAddresses.FIELD, granted.whereabouts().nodeAddresses())
        .set("stepmgr", granted.whereabouts().stepManager());
    InheritedCpus.bind(request.body(), launch, party.release(), granted.release());
    boolean hasOwnCount = !granted.notes().gpusPerTask().isEmpty();
    if (!hasOwnCount) {
      GpusOfEachTask.inheritFromComponent(
          request.body(), launch, party.release(), granted.release());
    }
    if (InheritedBinding.isOpen(party.release(), granted.release())) {
      InheritedBinding.state(request.body(), launch, granted.release(), hasOwnCount);
    }
    if (BroadcastProgram.isUnnamed(party.release(), granted.release())) {
      BroadcastProgram.nameCommand(launch);
    }
    granted.notes().addTo(launch, party.release(), granted.release());
    pmix.choose(launch, granted.release());
    String key = granted.signature();
    String commandKey =
        Objects.requireNonNullElse(
            request.body().struct(CarriedCredential.FIELD).text("signature"), "");
    return standIn(
        party,
        Note.Kind.LAUNCH,
        Note.Work.ofStep(request.body(), request.body().number("task_count")),
        new Translated(message, granted.release(), Optional.empty()),
        new IoRelay.Ends(key, granted.release().isBefore(Release.V21_08), commandKey));
  }

  /** The key is sattach's own invention, which a node only repeats. */
  private CompletableFuture<Translated> attach(Party party, Message request, Release slurmd) {
    Struct given = request.body();
    String commandKey =
        String.valueOf(
            given.has("io_key")
                ? given.text("io_key")
                : given.struct(CarriedCredential.FIELD).text("signature"));
    String digest = UUID.nameUUIDFromBytes(commandKey.getBytes(UTF_8)).toString();
    String nodeKey = slurmd.isBefore(Release.V22_05) ? digest.substring(0, OLD_KEY_LENGTH) : digest;
    Message message = toNode(party, request, slurmd);
    Struct keyHolder =
        new Struct()
            .set("uid", party.uid())
            .set("gid", party.sender().gid())
            .set("signature", nodeKey);
    message.body().set("io_key", nodeKey).set(CarriedCredential.FIELD, keyHolder);
    // The step may have been launched in an older protocol than the node's own.
    return standIn(
        party,
        Note.Kind.ATTACH,
        Note.Work.ofStep(given, 0),
        new Translated(message, slurmd, Optional.empty()),
        new IoRelay.Ends(nodeKey, true, commandKey));
  }

  /**
   * Any of the command's ports serves any node, so the gateway stands in for the first of each
   * kind.
   */
  private CompletableFuture<Translated> standIn(
      Party party, Note.Kind kind, Note.Work work, Translated request, IoRelay.Ends ends) {
    Struct body = request.message.body();
    Map<Integer, Note.Use> ports = new TreeMap<>();
    firstPort(body, "response_ports").ifPresent(port -> ports.put(port, Note.Use.MESSAGES));
    firstPort(body, "io_ports").ifPresent(port -> ports.put(port, Note.Use.STREAMS));
    if (ports.isEmpty()) {
      return CompletableFuture.completedFuture(request);
    }
    return carrier
        .carry(party, new Carrier.Charge(cluster, kind, ports, true, work, null, ends))
        .thenApply(
            carried -> {
              ReturnPorts.replace(request.message, carried::standInFor);
              ReturnPorts.collapse(body, "io_ports", carried::standInFor);
              return new Translated(request.message, request.release, Optional.of(carried));
            });
  }

  static Optional<Integer> firstPort(Struct request, String field) {
    return request.list(field).stream().findFirst().map(port -> ((Number) port).intValue());
  }

  private static CompletableFuture<Translated> plain(Message message, Release release) {
    return CompletableFuture.completedFuture(new Translated(message, release, Optional.empty()));
  }

  private static Message toNode(Party party, Message request, Release slurmd) {
    return Translation.of(request, party.release(), slurmd, party.sender());
  }

  private static Message withCredential(Party party, Message request, CarriedCredential granted) {
    Message message = toNode(party, request, granted.release());
    message.body().set(CarriedCredential.FIELD, granted.credential());
    return message;
  }

  private static CarriedCredential granted(CarriedCredential.Kind kind, Message request) {
    return CarriedCredential.in(kind, request.body())
        .orElseThrow(
            () ->
                new Refusal(
                    "the controller did not grant this credential; --no-allocate needs the cluster's own srun"));
  }
}
