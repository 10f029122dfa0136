package org.slurmcompat.abi.diff;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.abi.model.CType;
import org.slurmcompat.abi.model.CType.Kind;
import org.slurmcompat.abi.model.CType.Member;
import org.slurmcompat.matrix.rules.Finding;

/** How the members of one struct, union or enum changed. */
final class Changes {
  /** One insertion moves every later member; the first few tell the story. */
  private static final int MOVES_SHOWN = 3;

  /** Compares the types of two fields. */
  interface FieldTypes {
    /** Null if they are the same to a binary. */
    @Nullable String difference(Member was, Member now);
  }

  private final List<String> breaking = new ArrayList<>();
  private final List<String> moves = new ArrayList<>();
  private final List<String> harmless = new ArrayList<>();
  private final Map<String, Member> before;
  private final Map<String, Member> unmatched;

  private Changes(CType was, CType now) {
    before = byName(was);
    unmatched = byName(now);
    if (was.size() != now.size()) {
      breaking.add("size %d -> %d bytes".formatted(was.size(), now.size()));
    }
  }

  static Changes ofEnum(CType was, CType now) {
    Changes changes = new Changes(was, now);
    for (Member old : changes.before.values()) {
      Member current = changes.successor(old);
      if (current != null && current.value() != old.value()) {
        changes.moves.add("%s %d -> %d".formatted(old.name(), old.value(), current.value()));
      }
    }
    changes.unmatched.keySet().forEach(name -> changes.harmless.add(name + " added"));
    return changes;
  }

  static Changes ofFields(CType was, CType now, FieldTypes types) {
    Changes changes = new Changes(was, now);
    for (Member old : changes.before.values()) {
      Member current = changes.successor(old);
      if (current != null) {
        changes.compareField(old, current, types);
      }
    }
    // A field that fills padding moves nothing, but old programs leave garbage in it.
    List<String> additions = was.kind() == Kind.UNION ? changes.harmless : changes.breaking;
    changes
        .unmatched
        .values()
        .forEach(f -> additions.add(f.name() + " added at " + place(f.value())));
    return changes;
  }

  boolean isEmpty() {
    return breaking.isEmpty() && moves.isEmpty() && harmless.isEmpty();
  }

  Finding finding(String subject, Kind kind, boolean hidden) {
    List<String> parts = new ArrayList<>(breaking);
    parts.addAll(moves.subList(0, Math.min(moves.size(), MOVES_SHOWN)));
    if (moves.size() > MOVES_SHOWN) {
      parts.add(
          moves.size() - MOVES_SHOWN + (kind == Kind.ENUM ? " more renumbered" : " more moved"));
    }
    boolean breaks = !parts.isEmpty();
    parts.addAll(harmless);
    String message = String.join("; ", parts);
    if (hidden) {
      return AbiRules.PRIVATE_TYPE.note(subject, message);
    }
    return breaks
        ? (kind == Kind.ENUM ? AbiRules.ENUM : AbiRules.LAYOUT).error(subject, message)
        : AbiRules.COMPATIBLE_CHANGE.note(subject, message);
  }

  /** The member of the same name, or else a new name in the same place. */
  private @Nullable Member successor(Member old) {
    Member namesake = unmatched.remove(old.name());
    if (namesake != null) {
      return namesake;
    }
    Optional<Member> renamed =
        unmatched.values().stream()
            .filter(member -> member.value() == old.value() && !before.containsKey(member.name()))
            .findFirst();
    if (renamed.isEmpty()) {
      breaking.add(old.name() + " removed");
      return null;
    }
    harmless.add(old.name() + " is now called " + renamed.get().name());
    return unmatched.remove(renamed.get().name());
  }

  private void compareField(Member old, Member current, FieldTypes types) {
    String difference = types.difference(old, current);
    if (difference != null) {
      breaking.add(old.name() + ": " + difference);
    }
    if (old.bits() != current.bits()) {
      breaking.add("%s: width %d -> %d bits".formatted(old.name(), old.bits(), current.bits()));
    }
    if (old.value() != current.value()) {
      moves.add(
          "%s moved from %s to %s"
              .formatted(old.name(), place(old.value()), place(current.value())));
    }
  }

  private static String place(long bits) {
    return bits % 8 == 0 ? "byte " + bits / 8 : "bit " + bits;
  }

  private static Map<String, Member> byName(CType type) {
    Map<String, Member> members = new LinkedHashMap<>();
    for (Member member : type.members()) {
      // Names repeat where they are empty, and where a C++ class hides one of its base's.
      String name =
          member.name() + (members.containsKey(member.name()) ? "#" + members.size() : "");
      members.put(name, new Member(name, member.type(), member.value(), member.bits()));
    }
    return members;
  }
}
