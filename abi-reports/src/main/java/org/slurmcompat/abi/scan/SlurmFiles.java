package org.slurmcompat.abi.scan;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.slurmcompat.abi.files.Root;
import org.slurmcompat.abi.files.TreeWalk.Item;
import org.slurmcompat.matrix.SlurmCommands;
import org.slurmcompat.matrix.conf.Vocabulary;
import org.slurmcompat.matrix.software.Libraries;
import org.slurmcompat.matrix.software.PluginStamp;

/** Recognises the files that come with Slurm. */
final class SlurmFiles {
  private static final Pattern DAEMON = Pattern.compile("slurm(d|stepd|ctld|dbd|restd)|sackd");
  private static final Pattern LIBRARY =
      Pattern.compile("(libpmi2?|libnss_slurm|pam_slurm(_adopt)?|Slurm(db)?)\\.so(\\.[\\d.]+)?");
  private static final Pattern SCRIPT =
      Pattern.compile(
          "seff|smail|sjobexitmod|sjstat|slurm_completion\\.sh|Slurm(db)?\\.pm|generate_pbs_nodefile"
              + "|mpiexec\\.slurm");

  private SlurmFiles() {}

  static boolean isProgram(Item file) {
    String name = programName(file);
    return SlurmCommands.NAMES.contains(name)
        || List.of("sview", "smap", "scrun", "sh5util").contains(name)
        || DAEMON.matcher(name).matches();
  }

  /** Debian builds some daemons as slurmctld-wlm and the like. */
  static String programName(Item file) {
    return realName(file).replaceFirst("-wlm$", "");
  }

  static boolean keepsState(Item file) {
    return programName(file).matches("slurm(ctld|dbd)");
  }

  static boolean isLibrary(Item file) {
    return Libraries.isSlurms(realName(file)) || LIBRARY.matcher(realName(file)).matches();
  }

  static boolean isScript(Item file) {
    return SCRIPT.matcher(realName(file)).matches();
  }

  /**
   * Such a plugin goes with the Slurm in whose directory it lies. Sites put their own there too.
   */
  static boolean isPlugin(Item file, PluginStamp stamp, Root root) {
    String type = stamp.type().toLowerCase(Locale.ROOT).replaceFirst("/.*", "");
    String name = realName(file).replaceFirst("^" + type + "_(.*)\\.so$", type + "/$1");
    return (stamp.isSpank() ? name.equals("spank/pbs") : Vocabulary.isSlurmsPlugin(name))
        && root.real(file.real().resolveSibling(SlurmLibrary.PRIVATE_NAME)).isPresent();
  }

  private static String realName(Item file) {
    return String.valueOf(file.real().getFileName());
  }
}
