package org.slurmcompat.abi.scan;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/** Files by their kind, or by the reason that they were skipped. */
public final class Census {
  /** So that memory does not grow with the tree. */
  private static final int NAMES_KEPT = 100;

  private static final int NAMES_SHOWN = 2;

  /** {@code files} names the first of them. */
  public record Entry(String kind, long count, List<String> files) {}

  /** The kinds of file that a scan judges, and the reasons for which it skips others. */
  enum Kind {
    CONFIGURATION("configuration"),
    BINARY("programs and libraries"),
    SCRIPT("scripts and tools that use Slurm"),
    OTHER_SCRIPT("scripts and tools that do not"),
    REPLACED("Slurm's own, which the upgrade replaces"),
    OWN_PLUGIN("Slurm's plugins, unless the configuration names them"),
    NO_FILE("links to nothing, devices and pipes"),
    LINK_UP("links to a directory above"),
    ARCHIVE("archives"),
    LARGE("text above 4 MiB"),
    COPY("copies of slurm.conf that Slurm does not read"),
    FOREIGN_CONFIGURATION("configuration of other programs"),
    STATIC("static programs and object files"),
    DOCUMENTATION("documentation"),
    DATA("data and prose");

    private final String words;

    Kind(String words) {
      this.words = words;
    }

    boolean isChecked() {
      return compareTo(OTHER_SCRIPT) <= 0;
    }
  }

  private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);
  private final Map<Kind, TreeSet<String>> names = new EnumMap<>(Kind.class);

  void add(Kind kind, String label) {
    counts.merge(kind, 1L, Long::sum);
    TreeSet<String> first = names.computeIfAbsent(kind, unused -> new TreeSet<>());
    first.add(label);
    if (first.size() > NAMES_KEPT) {
      first.pollLast();
    }
  }

  long count(Kind kind) {
    return counts.getOrDefault(kind, 0L);
  }

  @JsonValue
  public List<Entry> entries() {
    return names.entrySet().stream()
        .map(it -> new Entry(it.getKey().words, count(it.getKey()), List.copyOf(it.getValue())))
        .toList();
  }

  /** Such as "configuration (slurm.conf); programs and libraries (31)". */
  @Override
  public String toString() {
    return counts.isEmpty()
        ? "none"
        : entries().stream()
            .map(
                it ->
                    "%s (%s)"
                        .formatted(
                            it.kind(),
                            it.count() > NAMES_SHOWN ? it.count() : String.join(", ", it.files())))
            .collect(joining("; "));
  }
}
