package org.slurmcompat.matrix.conf;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.slurmcompat.matrix.NameTable.Row;

/** The site's settings that a client's file keeps, and the reason for each that it does not. */
final class Selection {
  private final Map<String, String> kept = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** By the name of a key, flag or file; never with a value, which may be a password. */
  private final Map<String, String> reasons = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** Starts from all that the commands read and can take as the site wrote it. */
  Selection(SlurmConf conf, ClientReads reads) {
    Map<String, Entry> lastOfEachKey = new LinkedHashMap<>();
    for (Entry entry : conf.entries()) {
      lastOfEachKey.put(Vocabulary.key(entry.key()).map(Row::name).orElse(entry.key()), entry);
    }
    lastOfEachKey.forEach(
        (key, entry) ->
            reads
                .objectionTo(key)
                .ifPresentOrElse(reason -> leaveOut(key, reason), () -> take(key, entry, reads)));
  }

  Optional<String> value(String key) {
    return Optional.ofNullable(kept.get(key));
  }

  List<String> items(String key) {
    return value(key).map(value -> List.of(value.split(","))).orElse(List.of());
  }

  /** Whether an item matches the pattern, in any letter case. */
  boolean has(String key, String pattern) {
    return items(key).stream().anyMatch(item -> matches(item, pattern));
  }

  /** Writes a value that is not the site's. Any reason for leaving that out stands. */
  void set(String key, String value) {
    kept.put(key, value);
  }

  /** Writes the site's setting after all. */
  void keep(String key, String value) {
    set(key, value);
    excuse(key);
  }

  void add(String key, String item) {
    kept.merge(key, item, (items, more) -> items + "," + more);
  }

  /** Takes back what was said of a name whose setting reaches the client in another form. */
  void excuse(String name) {
    reasons.remove(name);
  }

  void leaveOut(String name, String reason) {
    reasons.put(name, reason);
  }

  void drop(String key, String reason) {
    if (kept.remove(key) != null) {
      leaveOut(key, reason);
    }
  }

  /** Drops the items that match the pattern. */
  void drop(String key, String pattern, String reason) {
    List<String> items = items(key);
    kept.remove(key);
    for (String item : items) {
      if (matches(item, pattern)) {
        leaveOut(ClientReads.flag(key, item), reason);
      } else {
        add(key, item);
      }
    }
  }

  void writeSettings(ConfWriter out) {
    kept.forEach(out::set);
  }

  void writeReasons(ConfWriter out) {
    Map<String, List<String>> namesByReason = new TreeMap<>();
    reasons.forEach(
        (name, reason) ->
            namesByReason.computeIfAbsent(reason, first -> new ArrayList<>()).add(name));
    namesByReason.forEach((reason, names) -> out.commentedList("Left out, as " + reason, names));
  }

  private void take(String key, Entry entry, ClientReads reads) {
    if (!ClientReads.isSifted(key)) {
      set(key, entry.value());
      return;
    }
    for (String item : entry.items()) {
      reads
          .objectionTo(key, item)
          .ifPresentOrElse(
              reason -> leaveOut(ClientReads.flag(key, item), reason), () -> add(key, item));
    }
  }

  private static boolean matches(String item, String pattern) {
    return item.strip().matches("(?i)" + pattern);
  }
}
