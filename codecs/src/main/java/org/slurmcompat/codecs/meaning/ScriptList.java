package org.slurmcompat.codecs.meaning;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * From 24.05 a cluster may have several prologs and epilogs of each kind. A client that knows only
 * one is shown them all, with commas between.
 */
public final class ScriptList implements Meaning {
  private static final String LIST_SUFFIX = "_list";

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    String name = crossing.fieldName();
    if (crossing.has(name)) {
      return Optional.empty();
    }
    if (name.endsWith(LIST_SUFFIX)) {
      SourceField script = crossing.read(name.substring(0, name.length() - LIST_SUFFIX.length()));
      return Optional.of(
          Rule.value(row -> Optional.ofNullable(row.text(script)).stream().toList()));
    }
    SourceField scripts = crossing.read(name + LIST_SUFFIX);
    return Optional.of(Rule.value(row -> joined(row.value(scripts))));
  }

  private static @Nullable String joined(@Nullable Object scripts) {
    return scripts instanceof List<?> paths && !paths.isEmpty()
        ? paths.stream().map(String::valueOf).collect(joining(","))
        : null;
  }
}
