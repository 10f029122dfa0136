package org.slurmcompat.it.misconf;

import static org.slurmcompat.it.lab.User.ROOT;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.CheckedFile;
import org.slurmcompat.matrix.conf.ConfFile;
import org.slurmcompat.matrix.conf.ConfRoot;
import org.slurmcompat.matrix.rules.Severity;

/**
 * What Slurm and the check say of one mutant.
 *
 * @param directory holds its files, and what Slurm said
 * @param errors the check's
 */
record Trial(Mutant mutant, Path directory, String slurm, List<String> errors) {
  static Trial run(Cluster cluster, Mutant mutant, String name) {
    try {
      String inside = "misconf/" + name;
      mutant.writeTo(cluster.directory().resolve(inside));
      String slurm =
          cluster
              .own()
              .output(ROOT, "/opt/lab/try-conf /lab/%s %s".formatted(inside, part(mutant)));
      Path root = Lab.root().resolve("it/target/misconf/%s/%s".formatted(cluster.release(), name));
      mutant.writeTo(root.resolve("etc/slurm"));
      Files.write(root.resolve("outcome"), List.of(slurm, mutant.toString()));
      return new Trial(mutant, root, slurm, errors(ConfRoot.at(root), cluster.release()));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static String part(Mutant mutant) {
    return switch (mutant.file()) {
      case "slurmdbd.conf" -> "accounting";
      case "oci.conf" -> "containers";
      default -> "cluster";
    };
  }

  static List<String> errors(ConfRoot root, Release release) throws IOException {
    List<String> errors = new ArrayList<>();
    for (ConfFile kind : ConfFile.values()) {
      Path file = root.directory().resolve("etc/slurm").resolve(kind.toString());
      if (Files.exists(file)) {
        CheckedFile.of(kind, file, root, release).verdict().findings().stream()
            .filter(finding -> finding.severity() == Severity.ERROR)
            .forEach(finding -> errors.add(finding.rule().id() + ": " + finding.message()));
      }
    }
    return errors;
  }

  boolean accepted() {
    return slurm.equals("accepted");
  }

  boolean isMiss() {
    return !accepted() && errors.isEmpty();
  }

  boolean isFalseError() {
    return accepted() && !errors.isEmpty();
  }

  Optional<String> disagreement() {
    if (!isMiss() && !isFalseError()) {
      return Optional.empty();
    }
    return Optional.of(
        "%s in %s%n  %s%n  Slurm: %s%n  check: %s"
            .formatted(isMiss() ? "MISS" : "FALSE ERROR", directory, mutant, slurm, errors));
  }
}
