package org.slurmcompat.codecs.layout;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.ReleaseSpan;

/** Names with a number per release: values, flags, or both in one field. */
public final class Table {
  /**
   * A name's number over a span of releases.
   *
   * @param standIn the row to use where the target release lacks this one
   */
  public record Entry(
      String name,
      boolean isFlag,
      long number,
      ReleaseSpan span,
      boolean ignorable,
      @Nullable String option,
      @Nullable String standIn) {

    /** What a user knows this row by. */
    public String label() {
      return option != null ? option : name;
    }
  }

  private record Range(long low, long high) {}

  private final String name;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<Release, Map<String, Entry>> byName = new EnumMap<>(Release.class);
  private final Map<Release, Map<Long, Entry>> valueByNumber = new EnumMap<>(Release.class);
  private final List<Range> sameEverywhere = new ArrayList<>();
  private final long valueMask;
  private final @Nullable String fallback;

  Table(Line block) {
    name = block.word(1);
    Long mask = null;
    String fallbackName = null;
    for (Line line : block.children()) {
      switch (line.word(0)) {
        case "value", "flag" -> add(line, parseEntry(line));
        case "mask" -> mask = numberAt(line, 1);
        case "fallback" -> fallbackName = line.word(1);
        case "same" -> sameEverywhere.add(new Range(numberAt(line, 1), numberAt(line, 2)));
        default -> throw line.error("unknown word " + line.word(0));
      }
    }
    boolean hasFlags = entries.stream().anyMatch(Entry::isFlag);
    if (mask == null && hasFlags && !entries.stream().allMatch(Entry::isFlag)) {
      throw block.error("a table of values and flags needs a mask");
    }
    valueMask = mask != null ? mask : hasFlags ? 0 : -1;
    fallback = fallbackName;
  }

  private static Entry parseEntry(Line line) {
    boolean ignorable = false;
    String option = null;
    String standIn = null;
    for (int i = 3; i < line.words().size(); i++) {
      switch (line.word(i)) {
        case "ignorable" -> ignorable = true;
        case "option" -> option = Line.unquote(line.word(++i));
        case "or" -> standIn = line.word(++i);
        default -> throw line.error("unknown word " + line.word(i));
      }
    }
    boolean isFlag = line.word(0).equals("flag");
    return new Entry(
        line.word(1), isFlag, numberAt(line, 2), line.span(), ignorable, option, standIn);
  }

  private static long numberAt(Line line, int index) {
    return line.parsing(() -> Literal.number(line.word(index), Type.Scalar.U64));
  }

  private void add(Line line, Entry entry) {
    entries.add(entry);
    for (Release release : Release.values()) {
      if (!entry.span().contains(release)) {
        continue;
      }
      if (byName.computeIfAbsent(release, r -> new LinkedHashMap<>()).put(entry.name(), entry)
          != null) {
        throw line.error("%s stands twice in %s".formatted(entry.name(), release));
      }
      if (!entry.isFlag()
          && valueByNumber.computeIfAbsent(release, r -> new HashMap<>()).put(entry.number(), entry)
              != null) {
        throw line.error("the number %d stands twice in %s".formatted(entry.number(), release));
      }
    }
  }

  public String name() {
    return name;
  }

  public Collection<Entry> entries(Release release) {
    return Collections.unmodifiableCollection(byName.getOrDefault(release, Map.of()).values());
  }

  public Optional<Entry> entry(String rowName, Release release) {
    return Optional.ofNullable(byName.getOrDefault(release, Map.of()).get(rowName));
  }

  /** The number of a row that the release is known to have. */
  public long number(String rowName, Release release) {
    return entry(rowName, release)
        .orElseThrow(() -> new LayoutError("%s has no %s in %s".formatted(name, rowName, release)))
        .number();
  }

  /** The value row, not a flag, that this number holds. */
  public Optional<Entry> value(long number, Release release) {
    return Optional.ofNullable(
        valueByNumber.getOrDefault(release, Map.of()).get(number & valueMask));
  }

  /** The names of the value and flags in a number; what has no name is given in hex. */
  public List<String> names(long number, Release release) {
    List<String> names = new ArrayList<>();
    Optional<Entry> value = value(number, release);
    value.ifPresent(entry -> names.add(entry.name()));
    long unnamed = value.isPresent() ? number & ~valueMask : number;
    for (Entry entry : entries(release)) {
      if (entry.isFlag() && (number & entry.number()) == entry.number()) {
        names.add(entry.name());
        unnamed &= ~entry.number();
      }
    }
    if (unnamed != 0) {
      names.add("0x" + Long.toHexString(unnamed));
    }
    return names;
  }

  long valueMask() {
    return valueMask;
  }

  Optional<Entry> fallback(Release release) {
    return Optional.ofNullable(fallback).flatMap(row -> entry(row, release));
  }

  boolean isSameEverywhere(long number) {
    return sameEverywhere.stream().anyMatch(range -> number >= range.low && number <= range.high);
  }
}
