package org.slurmcompat.codecs.meaning;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An environment being edited. Entries that nobody touches keep their order and their bytes. */
final class Variables {
  /** Whole entries by name. As for getenv, the first of a name counts. */
  private final Map<String, String> entries = new LinkedHashMap<>();

  /** Takes the value of an {@code array<str>} field. */
  Variables(@Nullable Object field) {
    if (field instanceof List<?> items) {
      for (Object item : items) {
        if (item instanceof String entry) {
          int equals = entry.indexOf('=');
          entries.putIfAbsent(equals < 0 ? entry : entry.substring(0, equals), entry);
        }
      }
    }
  }

  List<String> names() {
    return List.copyOf(entries.keySet());
  }

  List<String> entries() {
    return new ArrayList<>(entries.values());
  }

  @Nullable String get(String name) {
    String entry = entries.get(name);
    return entry == null ? null : entry.substring(Math.min(name.length() + 1, entry.length()));
  }

  /** Sets a variable, or removes it if the value is null. */
  void set(String name, @Nullable String value) {
    if (value == null) {
      remove(name);
    } else {
      entries.put(name, name + "=" + value);
    }
  }

  void setIfAbsent(String name, String value) {
    entries.putIfAbsent(name, name + "=" + value);
  }

  void remove(String name) {
    entries.remove(name);
  }

  void removeIfEqual(String name, String value) {
    entries.remove(name, name + "=" + value);
  }

  /** The end of the names of this job's variables, which is empty unless it is a component. */
  String componentOf(long job) {
    return componentOf(job, "_HET_GROUP_");
  }

  /** The same for the names that begin this way, as 19.05's do with {@code _PACK_GROUP_}. */
  String componentOf(long job, String group) {
    String prefix = "SLURM_JOB_ID";
    return names().stream()
        .filter(name -> name.startsWith(prefix + group))
        .filter(name -> Long.toString(job).equals(get(name)))
        .map(name -> name.substring(prefix.length()))
        .findFirst()
        .orElse("");
  }
}
