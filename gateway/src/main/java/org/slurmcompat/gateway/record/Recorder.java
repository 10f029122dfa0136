package org.slurmcompat.gateway.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.recording.RecordedFrame;
import org.slurmcompat.codecs.recording.Recording;
import org.slurmcompat.codecs.recording.Recording.Exchange;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.SlurmVersion;
import org.slurmcompat.matrix.conf.ClientConfig;
import org.slurmcompat.matrix.conf.Controller;
import org.slurmcompat.matrix.conf.NodeAliases;
import org.slurmcompat.matrix.conf.SiteConfig;

/** Runs real commands with a relay between them and a site's controller, slurmdbd and nodes. */
public final class Recorder {
  private final SiteConfig site;
  private final SlurmVersion client;
  private @Nullable SlurmVersion controller;
  private Function<byte[], RecordedFrame> recorded = RecordedFrame::of;
  private Consumer<Relay> preparation = relay -> {};
  private PrintStream out = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
  private PrintStream err = out;

  /** For the commands of one installation, which get a slurm.conf fit for their release. */
  public Recorder(SiteConfig site, SlurmVersion client) {
    this.site = site;
    this.client = client;
  }

  /** Names the controller's version in the recordings; the wire tells only the release. */
  public Recorder controller(SlurmVersion version) {
    controller = version;
    return this;
  }

  /** Keeps the hash that each credential carried, for a caller who can read credentials. */
  public Recorder keepingPayloads(Function<AuthBlock, Optional<byte[]>> payloadOf) {
    recorded = bytes -> RecordedFrame.of(bytes, payloadOf);
    return this;
  }

  /** Lets the caller add to each command's relay before the command starts. */
  public Recorder preparing(Consumer<Relay> addition) {
    preparation = addition;
    return this;
  }

  /** Shows what commands print as they print it. */
  public Recorder echoing(PrintStream standardOutput, PrintStream standardError) {
    out = standardOutput;
    err = standardError;
    return this;
  }

  /** Records a command under its own words. */
  public Recording record(ProcessBuilder command) throws IOException, InterruptedException {
    return record(command, command.command());
  }

  /**
   * Sets SLURM_CONF for the command and runs it to its end. Its input is empty unless redirected.
   *
   * @param words what the recording names as its command, for one that runs under a wrapper
   */
  public Recording record(ProcessBuilder command, List<String> words)
      throws IOException, InterruptedException {
    List<HostPort> controllers =
        site.controllersToTry().stream().map(Controller::endpoint).toList();
    List<HostPort> accounting =
        site.accounting().map(SiteConfig.Accounting::servers).orElse(List.of());
    try (Relay relay = Relay.to(new Relay.Servers(controllers, accounting));
        ConfigDirectory directory = new ConfigDirectory()) {
      standInForNodes(relay);
      preparation.accept(relay);
      Path conf = directory.write(ClientConfig.of(site, client.release(), relay.address()));
      command.environment().put("SLURM_CONF", conf.toString());
      command.environment().remove("SLURM_CONF_SERVER");
      Process process = command.start();
      try {
        process.getOutputStream().close();
        Output stdout = Output.of(process.getInputStream(), out);
        Output stderr = Output.of(process.getErrorStream(), err);
        int exitCode = process.waitFor();
        List<Exchange> exchanges =
            relay.finish().stream().flatMap(each -> each.exchanges(recorded).stream()).toList();
        return new Recording(
            client.toString(),
            controller == null ? null : controller.toString(),
            words,
            exitCode,
            stdout.text(),
            stderr.text(),
            exchanges);
      } finally {
        process.destroy();
      }
    }
  }

  /** Listens where a client's configuration puts the nodes. */
  private void standInForNodes(Relay relay) throws IOException {
    NodeAliases aliases = new NodeAliases();
    Map<String, List<HostPort>> byAlias = new HashMap<>();
    site.nodes()
        .forEach(node -> byAlias.put(aliases.addressOf(node.name()), List.of(node.address())));
    relay.alsoFrom(
        new ServerSocket(NodeAliases.port(relay.address().port())),
        dialled -> byAlias.getOrDefault(dialled.getHostAddress(), List.of()));
  }
}
