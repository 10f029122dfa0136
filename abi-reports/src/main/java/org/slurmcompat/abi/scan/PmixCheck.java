package org.slurmcompat.abi.scan;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmcompat.abi.elf.ElfFile;
import org.slurmcompat.abi.files.TreeWalk.Item;
import org.slurmcompat.abi.loader.Loaded;
import org.slurmcompat.abi.loader.Need;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;

/** Follows Slurm's pmix plugin to the library that it opens, which its ELF tables do not name. */
final class PmixCheck {
  private static final Pattern DIRECTORY =
      Pattern.compile("(?<=^|\0)/[\\w.+@/-]{0,400}/lib[\\w/-]{0,40}(?=\0)");
  private static final Pattern LIBRARY = Pattern.compile("libpmix\\.so(\\.\\d{1,3})?(?=\0)");

  private PmixCheck() {}

  /**
   * Judges the plugin.
   *
   * @param replaced whether the target's plugin will take its place, and open the target's name
   */
  static List<Finding> of(Linked plugin, boolean replaced, Survey survey) throws IOException {
    String constants;
    try (ElfFile elf = ElfFile.open(plugin.file().real(), plugin.file().label())) {
      constants = elf.constants();
    }
    String usual = survey.release().isBefore(Release.V23_11) ? "libpmix.so" : "libpmix.so.2";
    String name =
        replaced
            ? usual
            : LIBRARY
                .matcher(constants)
                .results()
                .map(MatchResult::group)
                .findFirst()
                .orElse(usual);
    Optional<String> path =
        DIRECTORY.matcher(constants).results().map(it -> it.group() + "/" + name).findFirst();
    Tree tree = plugin.tree();
    Need need = survey.loader(tree).open(plugin.first(), path.orElse(name));
    if (need.found().isEmpty() && replaced) {
      need = survey.loader(tree).open(plugin.first(), name);
    }
    String label = plugin.file().label();
    if (need.found().isEmpty()) {
      String message = "opens %s, which is not found".formatted(path.orElse(name));
      // A package that is not among these may bring it.
      Severity severity = tree.kind() == Tree.Kind.PACKAGES ? Severity.WARNING : Severity.ERROR;
      return List.of(
          LoadRules.PMIX
              .finding(severity, label, message)
              .withChain(List.of(label, path.orElse(name))));
    }
    Loaded library = need.found().get();
    Item file = new Item(tree.nameOf(library), library.name(), library.path());
    return survey.link(file, tree).stream()
        .flatMap(it -> new LoadCheck(it, survey.binder, survey.tally).libraries().stream())
        .map(
            it ->
                LoadRules.PMIX
                    .error(label, "opens %s, which does not load: %s".formatted(name, it.message()))
                    .withChain(Stream.concat(Stream.of(label), it.chain().stream()).toList()))
        .toList();
  }
}
