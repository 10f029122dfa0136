package org.slurmcompat.abi.dwarf;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.abi.elf.Symbol;

/** An index of what the units define at their top level. */
final class Definitions {
  private static final int MAX_ORIGIN_STEPS = 16;

  private final Map<String, Entry> byName = new HashMap<>();
  private final Map<Long, Entry> byAddress = new HashMap<>();
  private final Map<String, Entry> structs = new HashMap<>();
  private final Set<String> declaredWithoutBody = new HashSet<>();

  Definitions(DebugSections sections) {
    Deque<Unit> pending = new ArrayDeque<>(sections.units);
    Set<Unit> seen = new HashSet<>(sections.units);
    while (!pending.isEmpty()) {
      Entry root = pending.remove().root();
      List<Entry> entries = root.children();
      boolean describesTypes = describesTypes(root, entries);
      for (Entry entry : entries) {
        switch (entry.tag()) {
          case Dw.TAG_FUNCTION, Dw.TAG_VARIABLE -> {
            if (describesTypes && !entry.flag(Dw.AT_DECLARATION)) {
              addSymbol(entry);
            }
          }
          case Dw.TAG_STRUCT, Dw.TAG_UNION -> addStruct(entry);
          case Dw.TAG_TYPEDEF -> addTypedef(entry);
          case Dw.TAG_IMPORTED_UNIT -> {
            Entry imported = entry.reference(Dw.AT_IMPORT);
            if (imported != null && seen.add(imported.unit)) {
              pending.add(imported.unit);
            }
          }
          default -> {}
        }
      }
    }
  }

  /** Assemblers and gcc -g1 list functions without types, which would read as void f(void). */
  private static boolean describesTypes(Entry root, List<Entry> entries) {
    return root.number(Dw.AT_LANGUAGE, 0) != Dw.LANGUAGE_ASSEMBLER
        && entries.stream()
            .filter(entry -> entry.tag() == Dw.TAG_FUNCTION || entry.tag() == Dw.TAG_VARIABLE)
            .map(Definitions::origin)
            .anyMatch(entry -> entry.has(Dw.AT_TYPE) || entry.has(Dw.AT_PROTOTYPED));
  }

  /** The entry that holds the name and type of an inlined or earlier declared definition. */
  static Entry origin(Entry entry) {
    Entry current = entry;
    for (int step = 0; step < MAX_ORIGIN_STEPS; step++) {
      Entry next = current.reference(Dw.AT_ABSTRACT_ORIGIN);
      next = next != null ? next : current.reference(Dw.AT_SPECIFICATION);
      if (next == null) {
        return current;
      }
      current = next;
    }
    throw new BadDwarf("a definition is its own origin");
  }

  /**
   * The definition of {@code symbol}. Its name decides where the compiler merged identical code;
   * its address decides for aliases and for old symbol versions, which go by other names.
   */
  @Nullable Entry of(Symbol symbol, List<Symbol> aliases) {
    Entry named = symbol.hidden() ? null : byName.get(symbol.name());
    if (symbol.kind() == Symbol.Kind.THREAD_LOCAL
        || symbol.kind() == Symbol.Kind.INDIRECT_FUNCTION
        || (named != null && liesAt(named, symbol))) {
      return named;
    }
    Entry placed = byAddress.get(symbol.address());
    for (int i = 0; placed == null && i < aliases.size(); i++) {
      Entry alias = aliases.get(i).hidden() ? null : byName.get(aliases.get(i).name());
      placed = alias != null && liesAt(alias, symbol) ? alias : null;
    }
    return placed != null ? placed : named;
  }

  /** The body of a struct that one unit only declares, if another unit has it. */
  Entry complete(Entry declaration) {
    return structs.getOrDefault(declaration.name(), declaration);
  }

  /** Whether the struct is defined in a .c file while other files know only its name. */
  boolean isOpaque(Entry struct) {
    return struct.file().endsWith(".c") && declaredWithoutBody.contains(struct.name());
  }

  private static boolean liesAt(Entry entry, Symbol symbol) {
    return entry.address() == Entry.NO_ADDRESS || entry.address() == symbol.address();
  }

  private void addSymbol(Entry entry) {
    long address = entry.address();
    if (address != Entry.NO_ADDRESS) {
      byAddress.putIfAbsent(address, entry);
    }
    Entry origin = origin(entry);
    if (origin.flag(Dw.AT_EXTERNAL)) {
      byName.putIfAbsent(origin.name(), entry);
    }
  }

  private void addStruct(Entry struct) {
    String name = struct.name();
    if (name.isEmpty() || struct.has(Dw.AT_SIGNATURE)) {
      return;
    }
    if (struct.flag(Dw.AT_DECLARATION)) {
      declaredWithoutBody.add(name);
    } else {
      structs.putIfAbsent(name, struct);
    }
  }

  /** A header's typedef of a struct from a .c file is the usual way to write a handle. */
  private void addTypedef(Entry typedef) {
    Entry target = typedef.reference(Dw.AT_TYPE);
    if (target != null && target.tag() == Dw.TAG_POINTER) {
      target = target.reference(Dw.AT_TYPE);
    }
    if (target != null
        && target.tag() == Dw.TAG_STRUCT
        && target.file().endsWith(".c")
        && typedef.file().matches("(?s).*\\.h>?")) {
      declaredWithoutBody.add(target.name());
    }
  }
}
