package org.slurmcompat.matrix.software;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rules;
import org.slurmcompat.matrix.rules.Severity;

/** The schedulers whose client and server can be judged by their versions. None is ever probed. */
public enum Scheduler {
  SLURM("slurm"),
  GRIDENGINE("\\b(s|u|o|so|a)?ge\\b|grid.?engine"),
  TORQUE("torque|^\\s*version:"),
  OPENPBS("pbs");

  private final Pattern mark;

  Scheduler(String mark) {
    this.mark = Pattern.compile(mark, Pattern.CASE_INSENSITIVE);
  }

  /** The scheduler that a package's name or a version banner names. */
  public static Optional<Scheduler> namedIn(String text) {
    return Arrays.stream(values()).filter(one -> one.mark.matcher(text).find()).findFirst();
  }

  /**
   * Empty if the server accepts the client.
   *
   * @throws IllegalArgumentException if the protocol of either version is not known
   */
  public Optional<Finding> check(String subject, String client, String server) {
    return switch (this) {
      case SLURM ->
          Windows.client(
              subject,
              StatedVersion.parse(client).release(),
              StatedVersion.parse(server).release());
      case GRIDENGINE -> GridEngine.check(subject, client, server);
      case TORQUE -> torque(subject, Version.parse(client), Version.parse(server));
      case OPENPBS -> openPbs(subject, Version.parse(client), Version.parse(server));
    };
  }

  private static Optional<Finding> torque(String subject, Version client, Version server) {
    if (client.equals(server) || torqueProtocol(client) == torqueProtocol(server)) {
      return Optional.empty();
    }
    return Optional.of(
        Rules.get("torque.protocol")
            .error(
                subject, differ(client, torqueProtocol(client), server, torqueProtocol(server))));
  }

  private static int torqueProtocol(Version version) {
    if (version.major() > 7 || (version.major() > 2 && version.isBefore(4, 1, 0))) {
      throw new IllegalArgumentException(
          "the protocol of Torque %s is not known; that of 2.x and of 4.1 to 7 is"
              .formatted(version));
    }
    return version.major() <= 2 ? 1 : 2;
  }

  private static Optional<Finding> openPbs(String subject, Version client, Version server) {
    int sent = openPbsProtocol(client);
    int read = openPbsProtocol(server);
    Severity severity = sent > read ? Severity.ERROR : Severity.WARNING;
    return sent == read
        ? Optional.empty()
        : Optional.of(
            Rules.get("openpbs.protocol")
                .finding(severity, subject, differ(client, sent, server, read)));
  }

  private static int openPbsProtocol(Version version) {
    if (version.major() < 14 || version.major() > 99) {
      throw new IllegalArgumentException(
          "%s is not a version of OpenPBS; PBS Professional's protocols are not known"
              .formatted(version));
    }
    return version.major() <= 20 ? 1 : 2;
  }

  private static String differ(Version client, int sent, Version server, int read) {
    return "client %s speaks protocol %d, and server %s protocol %d"
        .formatted(client, sent, server, read);
  }
}
