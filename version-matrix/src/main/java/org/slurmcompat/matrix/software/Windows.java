package org.slurmcompat.matrix.software;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rules;

/** Which releases of Slurm's own parts work together. Each method is empty where they do. */
public final class Windows {
  private Windows() {}

  /** Commands, or a program with a libslurm of its own, against slurmctld. */
  public static Optional<Finding> client(String subject, Release client, Release controller) {
    if (controller.accepts(client)) {
      return Optional.empty();
    }
    String gateway =
        "Start the commands with compat run, which puts a gateway between them, or use commands of "
            + accepted(controller);
    if (controller.isBefore(client)) {
      return Optional.of(
          error("window.client-newer", subject, newer(client, "slurmctld", controller))
              .withRemedy(gateway + "."));
    }
    return Optional.of(
        error("window.client-too-old", subject, tooOld(client, "slurmctld", controller))
            .withRemedy(gateway + ". " + stopFor("slurmctld", client)));
  }

  /** sacct, sacctmgr and sreport against slurmdbd. */
  public static Optional<Finding> accountingClient(
      String subject, Release client, Release slurmdbd) {
    return outside("window.accounting-client", subject, client, "slurmdbd", slurmdbd);
  }

  public static Optional<Finding> slurmd(String subject, Release slurmd, Release controller) {
    return peer("window.slurmd", subject, slurmd, "slurmctld", controller);
  }

  /** Nodes that the controller accepts, against each other. */
  public static Optional<Finding> mixedSlurmds(List<Release> slurmds, Release controller) {
    List<String> series =
        slurmds.stream()
            .filter(controller::accepts)
            .distinct()
            .sorted()
            .map(Release::toString)
            .toList();
    return series.size() < 2
        ? Optional.empty()
        : Optional.of(
            Rules.get("window.mixed-slurmd")
                .warning("slurmd", "the nodes run " + String.join(" and ", series)));
  }

  /** slurmctld against slurmdbd, which has to be upgraded first. */
  public static Optional<Finding> controller(String subject, Release controller, Release slurmdbd) {
    return peer("window.slurmdbd", subject, controller, "slurmdbd", slurmdbd);
  }

  /** A daemon of {@code reader} started on the state files or the database of {@code writer}. */
  public static Optional<Finding> state(String subject, Release writer, Release reader) {
    if (reader.accepts(writer)) {
      return Optional.empty();
    }
    if (reader.isBefore(writer)) {
      String message = "%s cannot read what %s wrote".formatted(reader, writer);
      return Optional.of(error("window.downgrade", subject, message));
    }
    String message = "%s reads the state of %s, not of %s";
    return Optional.of(
        error("window.state", subject, message.formatted(reader, accepted(reader), writer))
            .withRemedy(
                "Upgrade in steps, starting slurmdbd and slurmctld at each: %s."
                    .formatted(UpgradePath.between(writer, reader))));
  }

  /** The known releases that a daemon accepts, in words. */
  public static String accepted(Release daemon) {
    Release oldest = Arrays.stream(Release.values()).filter(daemon::accepts).findFirst().get();
    return oldest == daemon ? daemon.toString() : oldest + " to " + daemon;
  }

  /** The last release whose daemons accept {@code peer}. */
  static Release newestAccepting(Release peer) {
    return Arrays.stream(Release.values())
        .filter(daemon -> daemon.accepts(peer))
        .max(Release::compareTo)
        .orElseThrow();
  }

  /** A daemon against the one that it reports to. */
  private static Optional<Finding> peer(
      String rule, String subject, Release peer, String name, Release daemon) {
    String remedy =
        daemon.isBefore(peer)
            ? "Upgrade %s to %s first.".formatted(name, peer)
            : "Bring it to one of %s. %s".formatted(accepted(daemon), stopFor(name, peer));
    return outside(rule, subject, peer, name, daemon).map(finding -> finding.withRemedy(remedy));
  }

  private static Optional<Finding> outside(
      String rule, String subject, Release peer, String name, Release daemon) {
    if (daemon.accepts(peer)) {
      return Optional.empty();
    }
    String message = daemon.isBefore(peer) ? newer(peer, name, daemon) : tooOld(peer, name, daemon);
    return Optional.of(error(rule, subject, message));
  }

  private static String newer(Release peer, String name, Release daemon) {
    return "%s is newer than %s %s, and no daemon accepts a newer release, even the next one"
        .formatted(peer, name, daemon);
  }

  private static String tooOld(Release peer, String name, Release daemon) {
    return "%s (protocol %d) is too old for %s %s, which accepts %s"
        .formatted(peer, peer.protocol(), name, daemon, accepted(daemon));
  }

  private static String stopFor(String name, Release peer) {
    return "An upgrade of %s can stop at %s, the last release that accepts %s."
        .formatted(name, newestAccepting(peer), peer);
  }

  private static Finding error(String rule, String subject, String message) {
    return Rules.get(rule).error(subject, message);
  }
}
