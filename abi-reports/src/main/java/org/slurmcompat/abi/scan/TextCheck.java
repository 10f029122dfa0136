package org.slurmcompat.abi.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.slurmcompat.abi.files.TreeWalk.Item;
import org.slurmcompat.abi.files.Unpacker;
import org.slurmcompat.abi.scan.Census.Kind;
import org.slurmcompat.matrix.conf.ConfFile;
import org.slurmcompat.matrix.rules.Verdict;
import org.slurmcompat.matrix.script.Language;
import org.slurmcompat.matrix.script.ScriptCheck;

/** Tells what a file that is no program is, and hands it to the check for that. */
final class TextCheck {
  private static final Pattern DOCUMENTATION = Pattern.compile("/share/(doc|man)/");

  private final Tree tree;
  private final Survey survey;
  private final Configuration configuration;

  TextCheck(Tree tree, Survey survey, Configuration configuration) {
    this.tree = tree;
    this.survey = survey;
    this.configuration = configuration;
  }

  /**
   * Judges a file that a walk from {@code start} has met.
   *
   * @param head its first bytes
   * @return what it was, or empty if that depends on the configuration that is still to come
   */
  Optional<Kind> check(Item file, byte[] head, Item start) throws IOException {
    // Examples go stale, Slurm's own among them, and nothing runs them.
    if (DOCUMENTATION.matcher(file.met().toString()).find()
        && !DOCUMENTATION.matcher(start.met() + "/").find()) {
      return Optional.of(Kind.DOCUMENTATION);
    }
    Optional<ConfFile> kind = ConfFile.named(file.name());
    if (kind.isPresent() && !isOfAnotherProgram(file, start)) {
      configuration.check(kind.get(), file.met());
      return Optional.of(Kind.CONFIGURATION);
    }
    if (Unpacker.isPackage(file.met())) {
      return Optional.of(Kind.ARCHIVE);
    }
    if (SlurmFiles.isScript(file) && tree.replaces(file.real())) {
      return Optional.of(Kind.REPLACED);
    }
    String text = new String(head, UTF_8);
    Optional<Language> language = languageOf(file, text);
    boolean program =
        text.startsWith("#!")
            || language
                .filter(it -> it != Language.SETTINGS && file.name().contains("."))
                .isPresent();
    boolean mayConfigure =
        file.equals(start)
            || file.name().matches("(?s).*\\.(conf|cfg)(\\W.*)?")
            || Configuration.byContent(text).isPresent();
    return mayConfigure && !program ? Optional.empty() : Optional.of(script(file, head, language));
  }

  /** Judges a file that {@link #check} left open, once all configuration has been read. */
  Kind checkLater(Item file, Item start) throws IOException {
    boolean named = file.equals(start);
    if (configuration.hasRead(file) || (named && configuration.checkAsPart(file))) {
      return Kind.CONFIGURATION;
    }
    byte[] content = read(file, ScriptCheck.MAX_BYTES);
    String text = new String(content, UTF_8);
    Optional<ConfFile> kind =
        named ? Configuration.resembled(file, text) : Configuration.byContent(text);
    if (kind.isPresent()
        && (named
            || (file.name().matches("(?s).*\\.(conf|cfg)") && !isOfAnotherProgram(file, start)))) {
      configuration.check(kind.get(), file.met());
      return Kind.CONFIGURATION;
    }
    if (kind.isPresent() || ConfFile.named(file.name()).isPresent()) {
      return kind.isPresent() ? Kind.COPY : Kind.FOREIGN_CONFIGURATION;
    }
    Optional<Language> language = languageOf(file, text);
    // A named file counts as shell if that finds Slurm in it. Otherwise it was not understood.
    Kind found =
        script(file, content, named ? language.or(() -> Optional.of(Language.SHELL)) : language);
    return named
            && found == Kind.OTHER_SCRIPT
            && !file.name().matches("(?s).*\\.(ya?ml|json|toml|ini|service)")
        ? Kind.DATA
        : found;
  }

  /** Whether a link's name makes more of a file than the file's own name does. */
  static boolean gainsByLink(Item link) {
    String own = String.valueOf(link.real().getFileName());
    return ConfFile.named(link.name()).isPresent()
        || (link.name().contains(".")
            && Language.of(link.name(), "").isPresent()
            && Language.of(own, "").isEmpty());
  }

  /** Such as /etc/ld.so.conf.d/mpi.conf and /usr/lib/tmpfiles.d/slurm.conf. */
  static boolean isOfAnotherProgram(Item file, Item start) {
    Path directory = file.met().resolveSibling("");
    return !file.equals(start)
        && !directory.equals(start.real())
        && directory.toString().matches("(?s).*/(?!slurm\\.d$)[^/]*\\.d");
  }

  private Kind script(Item file, byte[] head, Optional<Language> language) throws IOException {
    if (language.isEmpty()) {
      return Kind.DATA;
    }
    if (head.length > 1 && head[0] == (byte) 0xff && head[1] == (byte) 0xfe) {
      if (new String(head, StandardCharsets.UTF_16).contains("#SBATCH")) {
        throw new IOException(
            file.label() + " is UTF-16 text, which sbatch does not read; save it as UTF-8");
      }
      return Kind.DATA;
    }
    String start = new String(head, UTF_8);
    if (start.contains("\0") && !start.startsWith("#")) {
      return Kind.DATA;
    }
    byte[] content = read(file, ScriptCheck.MAX_BYTES + 1);
    Optional<Verdict> verdict =
        ScriptCheck.check(
            file.label(), new String(content, UTF_8), language.get(), survey.release());
    if (verdict.isPresent()) {
      survey.tally.add(file.real(), verdict.get().findings());
      verdict.get().unseen().forEach(survey.tally::gap);
    }
    if (content.length <= ScriptCheck.MAX_BYTES) {
      return verdict.isPresent() ? Kind.SCRIPT : Kind.OTHER_SCRIPT;
    }
    if (verdict.isPresent()) {
      throw new IOException(
          file.label() + " uses Slurm, and was read only up to the limit of 4 MiB");
    }
    return Kind.LARGE;
  }

  private static Optional<Language> languageOf(Item file, String start) {
    return Language.of(file.name(), start)
        .or(() -> Language.of(String.valueOf(file.real().getFileName()), start));
  }

  static byte[] read(Item file, int limit) throws IOException {
    try (InputStream in = Files.newInputStream(file.real())) {
      return in.readNBytes(limit);
    }
  }
}
