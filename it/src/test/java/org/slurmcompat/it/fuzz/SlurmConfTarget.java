package org.slurmcompat.it.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.slurmcompat.it.fuzz.Target.require;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.slurmcompat.matrix.HostPort;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.ClientConfig;
import org.slurmcompat.matrix.conf.Controller;
import org.slurmcompat.matrix.conf.SiteConfig;
import org.slurmcompat.matrix.conf.SlurmConf;

/** The reader of slurm.conf, and the clients' configuration that is derived from it. */
final class SlurmConfTarget implements Target {
  private static final HostPort GATEWAY = HostPort.parse(HostPort.DEFAULT_GATEWAY);

  private final Path root = Files.createTempDirectory("fuzz");
  private final Path site = root.resolve("slurm.conf");
  private final Path derived = root.resolve("derived.conf");

  SlurmConfTarget() throws IOException {
    Path included = Files.writeString(root.resolve("nodes"), "NodeName=c[1-4] Port=700[1-4]\n");
    Stream.of(root, site, derived, included).forEach(path -> path.toFile().deleteOnExit());
  }

  @Override
  public List<byte[]> seeds() throws IOException {
    List<byte[]> seeds = new ArrayList<>(Target.contents(Target.files("fixtures/conf", ".conf")));
    String lab = Files.readString(Target.files("it/src/main/resources", "site.conf").get(0));
    seeds.add(lab.replaceAll("(?m)^(\\[|add |quit).*", "").getBytes(UTF_8));
    seeds.add(
        """
        clustername=A\r
        ControlMachine=ctl ControlAddr="::1" # old
        SlurmctldPort=6817-6820
        Include nodes
        Include /no*
        NodeName=DEFAULT Port=7000
        NodeName=r[1-2]n[01-03,9] \\
          NodeAddr=a[1-8] State=CLOUD
        AuthInfo=socket=/run/m,ttl=60
        """
            .getBytes(UTF_8));
    return seeds;
  }

  /** Without dots, or else without slashes, no Include can leave the target's own directory. */
  @Override
  public void run(byte[] input) throws IOException {
    String text = new String(input, ISO_8859_1);
    Release client = List.of(Release.values()).get(input.length % Release.values().length);
    read(text.replace('.', '_'), client);
    read(text.replace('/', '_'), client);
  }

  private void read(String text, Release client) throws IOException {
    Files.writeString(site, text, ISO_8859_1);
    SiteConfig config;
    String forClients;
    try {
      config = new SiteConfig(SlurmConf.read(site, root));
      List<?> unused =
          List.of(
              config.controllersToTry(),
              config.accounting(),
              config.nodes(),
              config.srunPorts(),
              config.messageTimeout(),
              config.mungeSocket());
      forClients = ClientConfig.of(config, client, GATEWAY).slurmConf();
    } catch (IOException | IllegalArgumentException refused) {
      if (!String.valueOf(refused.getMessage()).contains(root.toString())) {
        throw new AssertionError("an error names its file", refused);
      }
      return;
    }
    SiteConfig reread =
        new SiteConfig(SlurmConf.read(Files.writeString(derived, forClients), root));
    require(reread.clusterName().equals(config.clusterName()), "clients get the cluster's name");
    require(
        reread.controllersToTry().stream()
            .map(Controller::endpoint)
            .distinct()
            .toList()
            .equals(List.of(GATEWAY)),
        "clients reach the gateway and nothing else");
  }
}
