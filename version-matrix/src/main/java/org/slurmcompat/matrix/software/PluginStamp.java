package org.slurmcompat.matrix.software;

import java.util.Locale;
import java.util.Optional;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rule;
import org.slurmcompat.matrix.rules.Rules;
import org.slurmcompat.matrix.rules.Severity;

/**
 * The two variables by which Slurm decides whether to load a plugin.
 *
 * @param type the string {@code plugin_type}, such as {@code spank} or {@code job_submit/site}
 * @param version the number {@code plugin_version}, a byte for each part of a Slurm version
 */
public record PluginStamp(String type, int version) {
  /** The stamp of a plugin that was compiled against the headers of {@code built}. */
  public static PluginStamp of(String type, SlurmVersion built) {
    return new PluginStamp(type, series(built.release()) << 8 | built.maintenance());
  }

  public boolean isSpank() {
    return type.equals("spank");
  }

  /** Empty if Slurm {@code target} loads the plugin. */
  public Optional<Finding> check(String subject, StatedVersion target) {
    return isSpank() ? checkSpank(subject, target) : checkOrdinary(subject, target);
  }

  private Optional<Finding> checkSpank(String subject, StatedVersion target) {
    if (target.release().isBefore(Release.V21_08) || isOf(target.release())) {
      return Optional.empty();
    }
    // 21.08 checks only what it finds by searching PluginDir.
    boolean lenient = target.release() == Release.V21_08;
    return Optional.of(
        Rules.get("plugin.spank")
            .finding(
                lenient ? Severity.WARNING : Severity.ERROR,
                subject,
                mismatch(target) + (lenient ? " unless it is named by its absolute path" : ""))
            .withRemedy(
                "Rebuild it with the spank.h of Slurm %s, and no other on the include path."
                    .formatted(target.release())));
  }

  private Optional<Finding> checkOrdinary(String subject, StatedVersion target) {
    Rule rule = Rules.get("plugin.version");
    if (isOf(target.release()) && target.maintenance().isEmpty()) {
      return Optional.of(rule.warning(subject, "loads in Slurm %s and no other".formatted(this)));
    }
    return isOf(target.release()) && target.maintenance().getAsInt() == (version & 0xff)
        ? Optional.empty()
        : Optional.of(rule.error(subject, mismatch(target)));
  }

  private String mismatch(StatedVersion target) {
    return "is stamped %s, which Slurm %s refuses".formatted(this, target);
  }

  private boolean isOf(Release release) {
    return version >> 8 == series(release);
  }

  private static int series(Release release) {
    String name = release.toString();
    return Integer.parseInt(name.substring(0, 2)) << 8 | Integer.parseInt(name.substring(3));
  }

  /** As Slurm's message spells it. Before 21.08 a SPANK plugin's author chose the number. */
  @Override
  public String toString() {
    return String.format(
        Locale.ROOT, "%d.%02d.%d", version >> 16 & 0xff, version >> 8 & 0xff, version & 0xff);
  }
}
