package org.slurmcompat.gateway.diagnosis;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.slurmcompat.gateway.personal.Product;
import org.slurmcompat.matrix.conf.ClientConfig;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rules;

/**
 * One run of a real sinfo, which has the last word where no rule objects.
 *
 * @param wrapperTookGateway false also if the command is no wrapper
 */
record Trial(Optional<Finding> failure, boolean wrapperTookGateway) {
  static final Trial NONE = new Trial(Optional.empty(), false);

  /** A wrapper may first have to start a personal gateway. */
  private static final Duration GATEWAY_START = Duration.ofMinutes(1);

  static Trial of(Client sinfo, LoginNode node) throws IOException {
    boolean isWrapped = sinfo.wrapping().isWrapped();
    Programs programs = isWrapped ? node.programs().longerBy(GATEWAY_START) : node.programs();
    Programs.Output output = programs.run(sinfo.program(), "--summarize");
    return output.succeeded()
        ? new Trial(Optional.empty(), isWrapped && takesGateway(programs))
        : new Trial(Optional.of(failure(sinfo, output, node)), false);
  }

  /** {@code compat run} takes the way that the wrapper has just chosen. */
  private static boolean takesGateway(Programs programs) throws IOException {
    Optional<Product> product = Product.find();
    if (product.isEmpty()) {
      return false;
    }
    Programs.Output output =
        programs.run(
            product.get().root().resolve("bin/compat"),
            "run",
            "--",
            "/bin/sh",
            "-c",
            "echo \"$SLURM_CONF\"");
    Path conf = Path.of(output.text().strip());
    return output.succeeded() && Files.isRegularFile(conf) && ClientConfig.wrote(conf);
  }

  private static Finding failure(Client sinfo, Programs.Output output, LoginNode node) {
    Finding finding =
        Rules.get("live.client-broken")
            .error(sinfo.program().toString(), "--summarize fails: " + output.firstLine());
    if (node.site()
        .flatMap(site -> site.conf().value("PluginDir"))
        .filter(directory -> output.text().contains(directory))
        .isPresent()) {
      return finding.withRemedy(
          "PluginDir names the plugins of another version. Set SLURM_CONF to a copy of %s without that line."
              .formatted(node.source()));
    }
    if (output.text().contains("Munge encode failed")) {
      return finding.withRemedy(
          "This Slurm's libmunge looks for munged in another place. Set SLURM_CONF to a copy of the site's slurm.conf that names munged's socket with AuthInfo=socket=PATH.");
    }
    return finding;
  }
}
