package org.slurmcompat.matrix.software;

import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rules;
import org.slurmcompat.matrix.rules.Severity;

/** What the names of Slurm's libraries, and the symbols taken from them, say about a file. */
public final class Libraries {
  private static final Pattern SONAME =
      Pattern.compile("(libslurm(?:db)?)\\.so\\.(\\d{1,4})(?:\\.\\d+){0,2}");
  private static final Set<String> PRIVATE = Set.of("libslurmfull.so", "libslurm_pmi.so");
  private static final Set<String> INITIALISERS = Set.of("slurm_init", "slurm_conf_init");

  /** Functions that ask a daemon, and so need the configuration and the plugins. */
  private static final Pattern NEEDS_INIT =
      Pattern.compile(
          "slurm_(load|submit|allocate|kill|signal|update|create|delete|requeue|suspend|resume"
              + "|notify|ping|reconfigure|job_will_run|job_step|get_job_steps|get_end_time"
              + "|get_rem_time|get_statistics|pid2jobid|allocation_lookup|complete_job)\\w*"
              + "|slurmdb_connection_get");

  private Libraries() {}

  /** Whether a library of this name belongs to one release of Slurm. libpmi and libpmi2 do not. */
  public static boolean isSlurms(String name) {
    return SONAME.matcher(name).matches() || PRIVATE.contains(name);
  }

  /** The release of {@code libslurm.so.38} or {@code libslurm.so.38.0.0}. */
  public static Optional<Release> releaseOf(String name) {
    return number(name).flatMap(number -> Release.ofProtocol(number << 8));
  }

  /** Judges a file that needs {@code library} from a system whose Slurm becomes {@code target}. */
  public static Optional<Finding> needs(String subject, String library, Release target) {
    if (PRIVATE.contains(library)) {
      String message = "needs %s, whose name does not show its release".formatted(library);
      return Optional.of(Rules.get("library.private").warning(subject, message));
    }
    String wanted = "libslurm.so." + target.number();
    if (number(library).isEmpty() || library.equals(wanted)) {
      return Optional.empty();
    }
    String origin = releaseOf(library).map(release -> " of Slurm " + release).orElse("");
    return Optional.of(
        Rules.get("library.soname")
            .error(subject, "needs %s%s; %s has %s".formatted(library, origin, target, wanted))
            .withRemedy("Rebuild it against Slurm %s.".formatted(target))
            .causedBy(library));
  }

  /** Judges a link or a copy named {@code fileName} of a library whose SONAME is {@code soname}. */
  public static Optional<Finding> alias(String subject, String fileName, String soname) {
    if (number(fileName).isEmpty() || number(fileName).equals(number(soname))) {
      return Optional.empty();
    }
    String message = "is named %s, but the library is %s".formatted(fileName, soname);
    return Optional.of(Rules.get("library.alias").error(subject, message));
  }

  /**
   * Judges a user of libslurm by the symbols that it imports. Not for Slurm's plugins, whose host
   * has made the call.
   */
  public static Optional<Finding> init(String subject, Collection<String> imports, Release target) {
    if (target.isBefore(Release.V20_11) || imports.stream().anyMatch(INITIALISERS::contains)) {
      return Optional.empty();
    }
    // Until 23.02 the library still set itself up on first use.
    Severity severity = target.isAtLeast(Release.V23_02) ? Severity.ERROR : Severity.WARNING;
    return imports.stream()
        .filter(NEEDS_INIT.asMatchPredicate())
        .min(String::compareTo)
        .map(call -> "calls %s but never slurm_init".formatted(call))
        .map(message -> Rules.get("library.init").finding(severity, subject, message));
  }

  private static Optional<Integer> number(String name) {
    Matcher parts = SONAME.matcher(name);
    return parts.matches() ? Optional.of(Integer.parseInt(parts.group(2))) : Optional.empty();
  }
}
