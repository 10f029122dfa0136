package org.slurmcompat.matrix.plan;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.rules.Finding;

/**
 * An upgrade, in the shape of its JSON. Fields may be added within a version, and none may go.
 *
 * @param unseen one sentence for each thing that the plan could not take into account
 */
public record Plan(
    String format,
    int version,
    String from,
    String to,
    Start site,
    List<Stop> stops,
    List<String> unseen) {
  public static final String FORMAT = "slurm-compat-plan";
  public static final int VERSION = 1;

  /** What runs today. */
  @JsonInclude(Include.NON_NULL)
  public record Start(
      String slurmctld,
      @Nullable String slurmdbd,
      List<String> slurmd,
      List<Client> clients,
      List<String> files) {}

  /**
   * One release that the site runs on its way.
   *
   * @param files those that change at this stop
   * @param clients those that the controller no longer accepts from this stop on
   */
  public record Stop(
      String release,
      List<Item> decisions,
      List<Item> changes,
      List<ChangedFile> files,
      List<Item> rebuild,
      List<Item> scripts,
      List<Client> clients,
      List<String> notes,
      List<Step> steps) {}

  /** Something at one place in a file. */
  @JsonInclude(Include.NON_DEFAULT)
  public record Item(
      String file, int line, String key, String rule, String message, String remedy) {
    static Item of(Finding finding) {
      return new Item(
          finding.subject(),
          finding.line().orElse(0),
          finding.key(),
          finding.rule().id(),
          finding.message(),
          finding.remedy());
    }

    String place() {
      return line == 0 ? file : file + ":" + line;
    }
  }

  /**
   * A file's changes since the stop before.
   *
   * @param written where its new content is, or null if that was not asked for
   */
  @JsonInclude(Include.NON_NULL)
  public record ChangedFile(String path, @Nullable String written, String diff) {}

  /**
   * Commands of one release.
   *
   * @param source where they were seen
   * @param requests how many a gateway has had from them, or null if none counted them
   */
  @JsonInclude(Include.NON_NULL)
  public record Client(
      String release, String source, @Nullable Long requests, @Nullable String lastSeen) {}

  /**
   * One thing to do.
   *
   * @param action a word that programs can rely on
   * @param part slurmdbd, slurmctld, slurmd, clients or site
   * @param commands for a root shell on that part's hosts
   * @param irreversible what only the backup undoes, or null
   */
  @JsonInclude(Include.NON_NULL)
  public record Step(
      String action,
      String part,
      String text,
      List<String> commands,
      @Nullable String irreversible) {}

  /** A decision that stays open is counted once. */
  public long openDecisions() {
    return stops.stream().mapToLong(stop -> stop.decisions().size()).sum();
  }
}
