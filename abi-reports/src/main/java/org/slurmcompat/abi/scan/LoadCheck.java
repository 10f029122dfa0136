package org.slurmcompat.abi.scan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmcompat.abi.elf.Symbol;
import org.slurmcompat.abi.files.Root;
import org.slurmcompat.abi.loader.Binder;
import org.slurmcompat.abi.loader.Loaded;
import org.slurmcompat.abi.loader.Need;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;
import org.slurmcompat.matrix.software.Libraries;

/** Says what the loader would miss for a file: a library, a symbol version or a symbol. */
final class LoadCheck {
  private static final int SYMBOLS_NAMED = 3;
  private static final Pattern C_LIBRARY = Pattern.compile("libc\\.(so|musl).*");
  private static final Pattern WITH_C_LIBRARY =
      Pattern.compile(
          "(lib(c|m|dl|rt|pthread|resolv|util|anl)\\.(so|musl)|ld(64|-linux.*)?\\.so).*");

  private final Linked linked;
  private final Tree tree;
  private final Binder binder;
  private final Tally tally;
  private final String label;

  /** A library's host may bring what it misses, which Slurm's users cannot count on. */
  private final Severity severity;

  private final List<Finding> findings = new ArrayList<>();

  LoadCheck(Linked linked, Binder binder, Tally tally) {
    this.linked = linked;
    this.tree = linked.tree();
    this.binder = binder;
    this.tally = tally;
    this.label = linked.file().label();
    boolean matters =
        linked.isProgram() || !linked.ofSlurm().isEmpty() || linked.binary().stamp().isPresent();
    this.severity = matters ? Severity.ERROR : Severity.WARNING;
  }

  /** Judges the libraries and their versions, except for the absence of Slurm's. */
  List<Finding> libraries() {
    boolean hasC =
        linked.needs().stream()
            .noneMatch(need -> need.found().isEmpty() && C_LIBRARY.matcher(need.name()).matches());
    Set<String> lost = new HashSet<>();
    for (Need need : linked.needs()) {
      if (tree.leavesPackages(need)) {
        continue;
      }
      if (need.found().isPresent()) {
        versions(need, need.found().get());
      } else if (!Libraries.isSlurms(need.baseName()) && lost.add(need.name())) {
        lost(need, hasC);
      }
    }
    String interpreter = linked.binary().interpreter();
    if (hasC
        && linked.isProgram()
        && tree.kind() != Tree.Kind.PACKAGES
        && tree.root().find(interpreter).isEmpty()) {
      findings.add(missing(label, interpreter, List.of(label, interpreter)).atMost(limit(true)));
    }
    return findings;
  }

  /**
   * Judges the symbols of a program, or those that a library takes from Slurm.
   *
   * @param slurm the release that the table speaks for, where Slurm's library was not found
   */
  List<Finding> symbols(Release slurm) throws IOException {
    boolean whole = linked.isProgram() && isComplete();
    List<Need> ofSlurm = linked.ofSlurm();
    if (!whole && ofSlurm.isEmpty()) {
      return List.of();
    }
    boolean atHand = ofSlurm.stream().allMatch(need -> need.found().isPresent());
    List<Finding> found = new ArrayList<>();
    for (Map.Entry<Loaded, List<String>> each : unbound(List.of()).entrySet()) {
      List<String> names =
          each.getValue().stream()
              .filter(
                  name ->
                      whole
                          || (name.matches("slurm(db)?_.*")
                              && (atHand || !SlurmSymbols.exports(slurm, name))))
              .toList();
      if (!names.isEmpty()) {
        String owner =
            !ofSlurm.isEmpty() && names.stream().allMatch(SlurmSymbols::covers)
                ? ofSlurm.get(0).name()
                : "";
        found.add(symbolsMissing(each.getKey(), owner, names));
      }
    }
    return found;
  }

  boolean isComplete() {
    return linked.needs().stream().allMatch(need -> need.found().isPresent());
  }

  /** The names that each file imports in vain, if the files of {@code host} are loaded too. */
  Map<Loaded, List<String>> unbound(List<Path> host) throws IOException {
    List<Loaded> files = linked.files();
    List<Path> scope = Stream.concat(files.stream().map(Loaded::path), host.stream()).toList();
    Map<Loaded, List<String>> unbound = new LinkedHashMap<>();
    for (Loaded file : files) {
      // Such a library was built for a system that is not at hand.
      if (file.by() == null || !tree.provided().containsValue(file.path())) {
        List<String> names =
            binder.unbound(file, linked.needs(), scope).stream()
                .map(Symbol::name)
                .distinct()
                .sorted()
                .toList();
        if (!names.isEmpty()) {
          unbound.put(file, names);
        }
      }
    }
    return unbound;
  }

  /** {@code owner} is what should have had them, or empty if that is not known. */
  Finding symbolsMissing(Loaded user, String owner, List<String> names) {
    int more = names.size() - SYMBOLS_NAMED;
    String list =
        String.join(", ", names.stream().limit(SYMBOLS_NAMED).toList())
            + (more > 0 ? " and " + more + " more" : "");
    String message =
        owner.isEmpty() ? "none of its libraries exports " + list : owner + " has no " + list;
    return LoadRules.SYMBOL_MISSING
        .error(label, message)
        .withChain(user.by() == null ? List.of() : linked.chain(user));
  }

  static Finding missing(String subject, String library, List<String> chain) {
    return LoadRules.LIBRARY_MISSING
        .error(subject, "needs %s, which is not found".formatted(library))
        .withChain(chain);
  }

  private void lost(Need need, boolean hasC) {
    if (!hasC && WITH_C_LIBRARY.matcher(need.name()).matches()) {
      String sentence =
          "%s was not found for %s, so only the symbols taken from Slurm were checked.";
      tally.gap("C library", sentence.formatted(need.name(), label));
    } else {
      findings.add(
          missing(label, need.name(), linked.chain(need)).atMost(severity).atMost(limit(hasC)));
    }
  }

  /** The machine that runs the gate, and a root without a C library, are not the whole system. */
  private Severity limit(boolean hasC) {
    boolean whole =
        tree.root().equals(Root.HOST)
            ? hasC && tree.provided().isEmpty()
            : hasC || Root.isImage(tree.root().directory());
    return whole ? Severity.ERROR : Severity.WARNING;
  }

  private void versions(Need need, Loaded library) {
    List<String> missing = need.missingVersions();
    if (!missing.isEmpty()) {
      String message = "%s lacks %s".formatted(tree.nameOf(library), String.join(", ", missing));
      // In the gate, the change is not to blame for software that has nothing to do with Slurm.
      boolean bystander =
          !tree.provided().isEmpty()
              && linked.ofSlurm().isEmpty()
              && linked.binary().stamp().isEmpty();
      findings.add(
          LoadRules.VERSION_MISSING
              .finding(bystander ? Severity.WARNING : severity, label, message)
              .withChain(linked.chain(need)));
    }
  }
}
