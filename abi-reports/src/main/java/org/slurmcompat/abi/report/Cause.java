package org.slurmcompat.abi.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rule;
import org.slurmcompat.matrix.rules.Severity;

/**
 * The findings of one severity that one change explains, such as a library's new soname with the
 * symbols that left with it and the programs that it breaks.
 *
 * @param findings the one that speaks for them first
 */
public record Cause(List<Finding> findings) {
  /** In a message about a library, this comes before the list of its users. */
  public static final String USED_BY = "; used by ";

  /** Up to this many changes in a library that keeps its name are told one by one. */
  private static final int FEW = 10;

  private static final Rule CHANGED =
      new Rule(
          "abi.*",
          "A library changed, and kept its name",
          "ld.so(8); DWARF debug data of both libraries",
          "Programs that use what changed stop with \"undefined symbol\", or misread data.",
          "Rebuild the library's users. Name them with --used-by to see which are affected.");

  /**
   * Rules by the start of their ids: what loses data, stops daemons, stops programs, stops a job.
   */
  private static final List<String> BY_HARM =
      List.of(
          "window.state",
          "window.downgrade",
          "load.link",
          "conf.",
          "load.p",
          "plugin.",
          "abi.architecture",
          "abi.soname",
          "library.",
          "");

  private static final List<String> LEADING = List.of("abi.soname", "gate.library-removed");

  private static final Map<String, String> COUNTED =
      Map.ofEntries(
          Map.entry("abi.function-removed", "function%s removed"),
          Map.entry("abi.variable-removed", "variable%s removed"),
          Map.entry("abi.version-removed", "symbol version%s removed"),
          Map.entry("abi.variable-size", "variable%s resized"),
          Map.entry("abi.variable-type", "variable%s retyped"),
          Map.entry("abi.signature", "signature%s changed"),
          Map.entry("abi.layout", "struct%s changed"),
          Map.entry("abi.enum", "enum%s changed"),
          Map.entry("abi.added", "symbol%s added"));

  /** Most serious first. */
  static List<Cause> of(Report report) {
    List<List<Finding>> groups = new ArrayList<>();
    Map<String, List<Finding>> byCause = new HashMap<>();
    for (Finding finding : report.verdict().findings()) {
      List<Finding> group =
          finding.cause().isEmpty()
              ? new ArrayList<>()
              : byCause.computeIfAbsent(key(finding), unused -> new ArrayList<>());
      if (group.isEmpty()) {
        groups.add(group);
      }
      group.add(finding);
    }
    return groups.stream()
        .flatMap(Cause::from)
        .sorted(Comparator.comparing(Cause::severity).thenComparing(Cause::rank))
        .toList();
  }

  Finding lead() {
    return findings.get(0);
  }

  Severity severity() {
    return lead().severity();
  }

  /** Whether it is many changes inside one library, none of which can speak for the others. */
  boolean isSummary() {
    return findings.size() > 1 && isOfLibrary(lead()) && !LEADING.contains(lead().rule().id());
  }

  Rule rule() {
    return isSummary() && severity() == Severity.ERROR ? CHANGED : lead().rule();
  }

  String remedy() {
    return isSummary() ? rule().remedy() : lead().remedy();
  }

  String place() {
    return isSummary() ? lead().cause() : Wording.place(lead());
  }

  /** What happened, with the changes inside a library counted. */
  String message() {
    Map<String, Integer> counts = new LinkedHashMap<>();
    for (Finding finding : others()) {
      if (isOfLibrary(finding)) {
        counts.merge(COUNTED.getOrDefault(finding.rule().id(), "other change%s"), 1, Integer::sum);
      }
    }
    String counted =
        counts.entrySet().stream()
            .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
            .map(
                it ->
                    it.getValue() + " " + it.getKey().replace("%s", it.getValue() == 1 ? "" : "s"))
            .collect(joining(", "));
    if (isSummary()) {
      return counted;
    }
    String own =
        isOfLibrary(lead()) ? lead().message().split(USED_BY, 2)[0] : Wording.message(lead());
    return counted.isEmpty() ? own : own + "; " + counted;
  }

  /** The findings that {@link #place} and {@link #message} do not spell out. */
  List<Finding> others() {
    return isSummary() ? findings : findings.subList(1, findings.size());
  }

  /** For a change in a library, the files that it breaks. */
  List<String> breaks() {
    Set<String> files = new LinkedHashSet<>();
    for (Finding finding : isOfLibrary(lead()) ? findings : List.<Finding>of()) {
      String[] parts = finding.message().split(USED_BY, 2);
      if (!isOfLibrary(finding)) {
        files.add(finding.subject());
      } else if (parts.length > 1) {
        files.addAll(List.of(parts[1].split(", ")));
      }
    }
    return List.copyOf(files);
  }

  static boolean isOfLibrary(Finding finding) {
    return finding.rule().id().startsWith("abi.") || LEADING.contains(finding.rule().id());
  }

  private int rank() {
    return BY_HARM.indexOf(
        BY_HARM.stream().filter(rule().id()::startsWith).findFirst().orElseThrow());
  }

  /** Notes have no leading finding, and so stay apart by rule. */
  private static String key(Finding finding) {
    return finding.severity()
        + (finding.severity() == Severity.ERROR ? "" : finding.rule().id())
        + finding.cause();
  }

  private static Stream<Cause> from(List<Finding> group) {
    if (group.stream().anyMatch(it -> LEADING.contains(it.rule().id()))) {
      return Stream.of(
          new Cause(
              group.stream()
                  .sorted(Comparator.comparing(it -> !LEADING.contains(it.rule().id())))
                  .toList()));
    }
    Map<Boolean, List<Finding>> parts =
        group.stream().collect(Collectors.partitioningBy(Cause::isOfLibrary));
    List<Finding> changes = requireNonNull(parts.get(true));
    Stream<List<Finding>> ofLibrary =
        changes.size() > FEW ? Stream.of(changes) : changes.stream().map(List::of);
    return Stream.concat(Stream.of(requireNonNull(parts.get(false))), ofLibrary)
        .filter(it -> !it.isEmpty())
        .map(Cause::new);
  }
}
