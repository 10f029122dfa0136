package org.slurmcompat.abi.diff;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.slurmcompat.abi.model.Abi;
import org.slurmcompat.abi.model.Export;
import org.slurmcompat.abi.report.Cause;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rule;
import org.slurmcompat.matrix.rules.Severity;
import org.slurmcompat.matrix.rules.Verdict;

/** Whether programs linked to one build of a library still work with another. */
public final class AbiDiff {
  /**
   * The outcome of a comparison.
   *
   * @param blind whether symbols were compared and not one of them had a type on both sides
   */
  public record Result(Verdict verdict, Summary summary, boolean blind) {
    /** For callers who would rather have no verdict than one from symbols alone. */
    public void requireTypes() throws IOException {
      if (blind) {
        throw new IOException(verdict.unseen().get(0));
      }
    }
  }

  private final Abi old;
  private final Abi current;
  private final List<Usage> users;
  private final TypeDiff types;
  private final List<Finding> findings = new ArrayList<>();
  private final List<Export> removed = new ArrayList<>();
  private final List<Export> changed = new ArrayList<>();
  private int kept;
  private int untyped;

  private AbiDiff(Abi old, Abi current, List<Usage> users, Set<String> headers) {
    this.old = old;
    this.current = current;
    this.users = users;
    this.types = new TypeDiff(old, current, headers);
  }

  /**
   * Compares two interfaces.
   *
   * @param users if any, only what these files use counts
   * @param headers if any, the base names of the files whose types are public
   */
  public static Result compare(Abi old, Abi current, List<Usage> users, Set<String> headers) {
    return new AbiDiff(old, current, users, headers).run();
  }

  private Result run() {
    compareIdentity();
    Map<String, List<Export>> offered =
        current.exports().stream().collect(groupingBy(Export::name));
    Set<String> matched = new HashSet<>();
    for (Export export : old.exports()) {
      List<Export> namesakes = offered.getOrDefault(export.name(), List.of());
      Optional<Export> successor = successor(export, namesakes);
      successor.map(Export::label).ifPresent(matched::add);
      if (successor.isEmpty() && matters(user -> user.requires(export))) {
        reportRemoved(export, namesakes);
      } else if (successor.isPresent() && matters(user -> user.uses(export))) {
        compareSymbol(export, successor.get());
      }
    }
    List<Finding> typeFindings = types.changedTypes();
    findings.addAll(typeFindings);
    List<Export> added =
        users.isEmpty()
            ? current.exports().stream()
                .filter(export -> !matched.contains(export.label()))
                .toList()
            : List.of();
    added.forEach(
        export -> findings.add(AbiRules.ADDED.note(export.label(), "new " + kind(export))));
    int brokenTypes =
        (int) typeFindings.stream().filter(finding -> finding.severity() == Severity.ERROR).count();
    return new Result(
        new Verdict(findings.stream().map(it -> it.causedBy(old.name())).toList(), unseen()),
        new Summary(count(added, true), count(added, false), kept - untyped, brokenTypes),
        kept > 0 && untyped == kept);
  }

  private void compareIdentity() {
    if (!old.architecture().equals(current.architecture())) {
      findings.add(
          AbiRules.ARCHITECTURE.error(
              old.name(), "was " + old.architecture() + ", is " + current.architecture()));
    }
    Predicate<Usage> naming = user -> user.names(old.name());
    if (!old.soname().isEmpty() && !old.soname().equals(current.soname()) && matters(naming)) {
      String now =
          current.soname().isEmpty() ? "has no soname any more" : "is now " + current.soname();
      findings.add(AbiRules.SONAME.error(old.soname(), now + usedBy(naming)));
    }
    for (String version : old.versions()) {
      Predicate<Usage> requiring = user -> user.requiresVersion(old, version);
      if (!current.versions().contains(version) && matters(requiring)) {
        findings.add(
            AbiRules.VERSION_REMOVED.error(version, "is no longer defined" + usedBy(requiring)));
      }
    }
  }

  /** A reference without a version binds to a symbol that has since been given one. */
  private static Optional<Export> successor(Export export, List<Export> namesakes) {
    return namesakes.stream()
        .filter(other -> other.version().equals(export.version()))
        .findFirst()
        .or(
            () ->
                namesakes.stream()
                    .filter(other -> export.version().isEmpty() && !other.hidden())
                    .findFirst());
  }

  private void reportRemoved(Export export, List<Export> namesakes) {
    removed.add(export);
    Rule rule = isFunction(export) ? AbiRules.FUNCTION_REMOVED : AbiRules.VARIABLE_REMOVED;
    String message =
        namesakes.isEmpty()
            ? "is gone"
            : namesakes.stream().map(Export::label).collect(joining(", ", "exists only as ", ""));
    findings.add(rule.error(export.label(), message + usedBy(user -> user.requires(export))));
  }

  private void compareSymbol(Export was, Export now) {
    kept++;
    boolean typed = was.type() != Export.UNTYPED && now.type() != Export.UNTYPED;
    untyped += typed ? 0 : 1;
    if (was.kind() != now.kind()) {
      reportChanged(AbiRules.SYMBOL_KIND, was, "was a " + kind(was) + ", is a " + kind(now));
      return;
    }
    boolean sameType = !typed || types.match(was.type(), now.type(), was.label());
    if (was.size() != now.size()) {
      reportChanged(
          AbiRules.VARIABLE_SIZE, was, "had %d bytes, has %d".formatted(was.size(), now.size()));
    } else if (!sameType) {
      reportChanged(
          isFunction(was) ? AbiRules.SIGNATURE : AbiRules.VARIABLE_TYPE,
          was,
          types.describe(was.type(), now.type()));
    }
  }

  private void reportChanged(Rule rule, Export export, String message) {
    changed.add(export);
    findings.add(rule.error(export.label(), message + usedBy(user -> user.uses(export))));
  }

  private List<String> unseen() {
    if (untyped == 0) {
      return List.of();
    }
    if (untyped < kept) {
      return List.of(
          "%s: %d of %d symbols have no C debug data on one side, so their types were not compared."
              .formatted(old.name(), untyped, kept));
    }
    String lacking =
        old.hasTypes() == current.hasTypes()
            ? "the builds have"
            : old.hasTypes() ? "the new build has" : "the old build has";
    return List.of(
        "%s: %s no debug data, so function signatures, struct layouts and enum values were not compared."
            .formatted(old.name(), lacking));
  }

  private boolean matters(Predicate<Usage> concerned) {
    return users.isEmpty() || users.stream().anyMatch(concerned);
  }

  private String usedBy(Predicate<Usage> concerned) {
    return users.isEmpty()
        ? ""
        : users.stream()
            .filter(concerned)
            .map(Usage::file)
            .collect(joining(", ", Cause.USED_BY, ""));
  }

  private Summary.Counts count(List<Export> added, boolean functions) {
    Predicate<Export> ofKind = export -> isFunction(export) == functions;
    return new Summary.Counts(
        (int) removed.stream().filter(ofKind).count(),
        (int) added.stream().filter(ofKind).count(),
        (int) changed.stream().filter(ofKind).count());
  }

  private static boolean isFunction(Export export) {
    return export.kind() == Export.Kind.FUNCTION;
  }

  private static String kind(Export export) {
    return export.kind() == Export.Kind.THREAD_LOCAL
        ? "thread-local variable"
        : export.kind().name().toLowerCase(Locale.ROOT);
  }
}
