package org.slurmcompat.abi.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.slurmcompat.abi.files.Root;
import org.slurmcompat.abi.files.TreeWalk.Item;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmCommands;
import org.slurmcompat.matrix.conf.ConfCheck;
import org.slurmcompat.matrix.conf.SlurmConf;
import org.slurmcompat.matrix.rules.Verdict;
import org.slurmcompat.matrix.script.ScriptCheck;

/** Recognises slurm.conf and batch scripts, and hands them to their checks. */
final class TextCheck {
  private static final Pattern SCRIPT_NAME =
      Pattern.compile("(?is).*\\.(sh|bash|sbatch|sb|slurm|sl|job|batch)");
  private static final Pattern SHELL = Pattern.compile("\uFEFF?#!.*\\b(ba|da|z|k|t?c)?sh\\b");
  private static final Pattern ANY_INTERPRETER = Pattern.compile("\uFEFF?#(!|SBATCH)");
  private static final Pattern CONF_LINE =
      Pattern.compile("(?im)^[\uFEFF \\t]*(SlurmctldHost|ControlMachine|ClusterName)[ \\t]*=");

  private final Root root;
  private final Release release;
  private final MpiCheck mpi;

  TextCheck(Root root, Release release, MpiCheck mpi) {
    this.root = root;
    this.release = release;
    this.mpi = mpi;
  }

  /**
   * Empty if the file is neither.
   *
   * @param head its first bytes
   * @param named whether the user named it, so that its content alone decides
   */
  Optional<Verdict> check(Item file, byte[] head, boolean named) throws IOException {
    // Examples go stale, Slurm's own among them, and nothing runs them.
    if (!named && file.real().toString().contains("/share/doc/")) {
      return Optional.empty();
    }
    if (file.name().equals("slurm.conf")) {
      return Optional.of(conf(file));
    }
    String start = new String(head, UTF_8);
    boolean shell = SHELL.matcher(start).lookingAt() || SCRIPT_NAME.matcher(file.name()).matches();
    // Other languages count only for the job scripts that they hold as text.
    boolean mayHoldScript =
        ANY_INTERPRETER.matcher(start).lookingAt() || file.name().equals("jupyterhub_config.py");
    if (!named && !shell && !mayHoldScript) {
      return Optional.empty();
    }
    String text;
    try (InputStream in = Files.newInputStream(file.real())) {
      text = new String(in.readNBytes(ScriptCheck.MAX_BYTES), UTF_8);
    }
    if (named && !shell && CONF_LINE.matcher(text).find()) {
      return Optional.of(conf(file));
    }
    boolean mentionsSlurm =
        text.contains("#SBATCH")
            || ((shell || named) && SlurmCommands.NAMES.stream().anyMatch(text::contains));
    return mentionsSlurm ? ScriptCheck.check(file.label(), text, release) : Optional.empty();
  }

  private Verdict conf(Item file) throws IOException {
    SlurmConf conf;
    try {
      conf = SlurmConf.read(file.real(), root.directory());
    } catch (IllegalArgumentException meaningless) {
      throw new IOException(meaningless.getMessage(), meaningless);
    }
    mpi.saw(conf);
    Verdict verdict = ConfCheck.check(conf, release);
    return new Verdict(
        verdict.findings().stream().map(it -> it.withSubject(label(it.subject(), file))).toList(),
        verdict.unseen());
  }

  /** Names the file, and those that it includes, as the scan names their neighbours. */
  private String label(String path, Item file) {
    if (path.equals(file.real().toString())) {
      return file.label();
    }
    String directory = file.real().resolveSibling("") + "/";
    return path.startsWith(directory)
        ? file.label().substring(0, file.label().lastIndexOf('/') + 1)
            + path.substring(directory.length())
        : root.nameOf(Path.of(path));
  }
}
