package org.slurmcompat.codecs.meaning;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.Release;

/**
 * One item of a list of trackable resources, such as {@code gres/gpu:tesla=2}, free of any
 * release's spelling.
 *
 * @param name with its type, if any: {@code gpu:tesla}
 * @param count as typed, with its unit; empty if the user gave none
 */
record TresCount(Kind kind, String name, String count) {
  enum Kind {
    GRES,
    LICENSE,
    CPU,
    /** Anything else, such as {@code none}: the controller judges it as it stands. */
    OTHER
  }

  // scontrol passes on what the user typed, so any release may send any spelling.
  private static final Pattern ITEM =
      Pattern.compile("(?:(gres|license)[:/])?(.*?)(?:[:=](\\d+(?i:[kmgtp](?:i?b)?)?))?");

  static TresCount cpus(String count) {
    return new TresCount(Kind.CPU, "cpu", count);
  }

  static List<TresCount> parse(@Nullable String list, Release writer) {
    if (list == null) {
      return List.of();
    }
    return Arrays.stream(list.split(",", -1))
        .filter(item -> !item.isEmpty())
        .map(item -> parseItem(item, writer))
        .toList();
  }

  /** Spells a list as the reader's own commands would; null if there is nothing to say. */
  static @Nullable String spell(List<TresCount> items, Release reader, boolean perTask) {
    String separator = perTask && reader.isAtLeast(Release.V24_05) ? "=" : ":";
    return items.isEmpty()
        ? null
        : items.stream()
            .map(item -> item.prefix(reader) + item.name + item.countAfter(separator))
            .collect(Collectors.joining(","));
  }

  /** From a value of {@code --gpus-per-task}, such as {@code t4:1,a100:2}. */
  static List<TresCount> ofGpuOption(@Nullable String value) {
    return value == null || value.isEmpty()
        ? List.of()
        : parse("gres/gpu:" + value.replace(",", ",gres/gpu:"), Release.newest());
  }

  /** The GPUs among the items, as {@code --gpus} takes them: {@code 2} or {@code tesla:2}. */
  static String asGpuOption(List<TresCount> items) {
    return items.stream()
        .filter(TresCount::isGpu)
        .map(
            gpus ->
                (gpus.name + ":").substring("gpu:".length())
                    + (gpus.count.isEmpty() ? "1" : gpus.count))
        .collect(Collectors.joining(","));
  }

  /** The name without its type: {@code gpu} for {@code gpu:tesla}. */
  String resource() {
    int colon = name.indexOf(':');
    return colon < 0 ? name : name.substring(0, colon);
  }

  /** The count, which is 1 if none was given, and 0 if it has a unit or is absurd. */
  long number() {
    return count.isEmpty() ? 1 : count.matches("\\d{1,9}") ? Long.parseLong(count) : 0;
  }

  /** Unlike {@link #number}, this tells a typed 0 from a count with a unit. */
  boolean isZero() {
    return count.equals("0");
  }

  boolean isCpu() {
    return kind == Kind.CPU;
  }

  boolean isNone() {
    return kind == Kind.OTHER && name.equalsIgnoreCase("none");
  }

  boolean isGpu() {
    return kind == Kind.GRES && resource().equals("gpu");
  }

  private String countAfter(String separator) {
    return count.isEmpty() ? "" : separator + count;
  }

  private static TresCount parseItem(String item, Release writer) {
    Matcher parts = ITEM.matcher(item);
    if (!parts.matches()) {
      return new TresCount(Kind.OTHER, item, "");
    }
    String name = parts.group(2);
    String count = parts.group(3) == null ? "" : parts.group(3);
    if (parts.group(1) != null) {
      return new TresCount(parts.group(1).equals("gres") ? Kind.GRES : Kind.LICENSE, name, count);
    }
    if (writer.isBefore(Release.V21_08) && !name.equalsIgnoreCase("none")) {
      return new TresCount(Kind.GRES, name, count);
    }
    return name.equalsIgnoreCase("cpu") ? cpus(count) : new TresCount(Kind.OTHER, item, "");
  }

  private String prefix(Release reader) {
    String separator = reader.isAtLeast(Release.V23_11) ? "/" : ":";
    return switch (kind) {
      case GRES -> reader.isAtLeast(Release.V21_08) ? "gres" + separator : "";
      case LICENSE -> "license" + separator;
      case CPU, OTHER -> "";
    };
  }
}
