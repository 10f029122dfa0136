package org.slurmcompat.abi.dwarf;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.abi.model.CType;
import org.slurmcompat.abi.model.CType.Kind;
import org.slurmcompat.abi.model.CType.Member;

/** Turns entries into C types, keeping one copy of a type that many units repeat. */
final class TypeTable {
  static final CType VOID = CType.of(Kind.VOID, "void", 0, CType.VOID);

  /** Pointers, arrays and typedefs within one declaration; structs do not count. */
  private static final int MAX_NESTING = 200;

  /** In all; libslurm's types have a few thousand. Nameless members can multiply without end. */
  private static final int MAX_MEMBERS = 2_000_000;

  private record Unfilled(int id, Entry entry) {}

  private record Identity(
      int tag, String name, String file, long line, long size, String members) {}

  private final Definitions definitions;
  private final List<CType> types = new ArrayList<>();
  private final Map<CType, Integer> derived = new HashMap<>();
  private final Map<Identity, Integer> tagged = new HashMap<>();
  private final Map<Entry.Place, Integer> converted = new HashMap<>();
  private final Deque<Unfilled> unfilled = new ArrayDeque<>();
  private int membersRead;

  TypeTable(Definitions definitions) {
    this.definitions = definitions;
    types.add(VOID);
  }

  /** Adds the type of a function or variable, and returns its place. */
  int add(Entry definition) {
    Entry origin = Definitions.origin(definition);
    if (definition.tag() == Dw.TAG_FUNCTION) {
      return intern(function(origin, 0));
    }
    // "int a[4]" completes the type of an earlier "extern int a[]".
    return typeOf(definition.has(Dw.AT_TYPE) ? definition : origin, 0);
  }

  /** All types. Members are read only now, so that long chains of structs need no stack. */
  List<CType> finish() {
    while (!unfilled.isEmpty()) {
      Unfilled next = unfilled.remove();
      Entry entry = next.entry();
      CType bare = types.get(next.id());
      List<Member> members = new ArrayList<>();
      addMembers(entry, 0, members, 0);
      boolean opaque = bare.kind() != Kind.ENUM && definitions.isOpaque(entry);
      types.set(
          next.id(),
          new CType(
              bare.kind(), bare.name(), bare.size(), CType.VOID, members, entry.file(), opaque));
    }
    return types;
  }

  private int typeOf(Entry user, int depth) {
    Entry type = resolve(user);
    if (type == null) {
      return CType.VOID;
    }
    requireShallow(depth);
    Integer known = converted.get(type.place());
    if (known == null) {
      known = convert(type, depth + 1);
      converted.put(type.place(), known);
    }
    return known;
  }

  private static @Nullable Entry resolve(Entry user) {
    Entry type = user.reference(Dw.AT_TYPE);
    return type != null && type.has(Dw.AT_SIGNATURE) ? type.reference(Dw.AT_SIGNATURE) : type;
  }

  private int convert(Entry type, int depth) {
    long size = type.constant(Dw.AT_BYTE_SIZE, CType.UNKNOWN_SIZE);
    return switch (type.tag()) {
      case Dw.TAG_BASE -> intern(CType.of(baseKind(type), type.name(), size, CType.VOID));
      case Dw.TAG_POINTER, Dw.TAG_REFERENCE -> wrap(Kind.POINTER, "", type, depth);
      case Dw.TAG_TYPEDEF -> wrap(Kind.TYPEDEF, type.name(), type, depth);
      case Dw.TAG_CONST -> wrap(Kind.QUALIFIER, "const", type, depth);
      case Dw.TAG_VOLATILE -> wrap(Kind.QUALIFIER, "volatile", type, depth);
      case Dw.TAG_RESTRICT -> wrap(Kind.QUALIFIER, "restrict", type, depth);
      case Dw.TAG_ATOMIC -> wrap(Kind.QUALIFIER, "_Atomic", type, depth);
      case Dw.TAG_ARRAY -> array(type, depth);
      case Dw.TAG_FUNCTION_TYPE -> intern(function(type, depth));
      case Dw.TAG_STRUCT, Dw.TAG_CLASS -> reserve(Kind.STRUCT, type);
      case Dw.TAG_UNION -> reserve(Kind.UNION, type);
      case Dw.TAG_ENUM -> reserve(Kind.ENUM, type);
      default -> intern(CType.of(Kind.OTHER, type.name(), size, CType.VOID));
    };
  }

  private static Kind baseKind(Entry type) {
    return switch ((int) type.number(Dw.AT_ENCODING, 0)) {
      case 0x04 -> Kind.FLOAT;
      case 0x05, 0x06 -> Kind.SIGNED;
      case 0x02, 0x07, 0x08, 0x10 -> Kind.UNSIGNED;
      default -> Kind.OTHER;
    };
  }

  private int wrap(Kind kind, String name, Entry type, int depth) {
    return intern(CType.of(kind, name, CType.UNKNOWN_SIZE, typeOf(type, depth)));
  }

  private int array(Entry type, int depth) {
    int element = typeOf(type, depth);
    List<Entry> ranges = type.children();
    for (int i = ranges.size() - 1; i >= 0; i--) {
      Entry range = ranges.get(i);
      if (range.tag() == Dw.TAG_SUBRANGE) {
        long last = range.constant(Dw.AT_UPPER_BOUND, CType.UNKNOWN_SIZE - 1);
        element = intern(CType.of(Kind.ARRAY, "", range.constant(Dw.AT_COUNT, last + 1), element));
      }
    }
    return element;
  }

  private CType function(Entry function, int depth) {
    List<Member> parameters = new ArrayList<>();
    Kind kind = Kind.FUNCTION;
    for (Entry child : function.children()) {
      if (child.tag() == Dw.TAG_PARAMETER) {
        Entry parameter = Definitions.origin(child);
        parameters.add(new Member(parameter.name(), typeOf(parameter, depth), 0, 0));
      } else if (child.tag() == Dw.TAG_MORE_PARAMETERS) {
        kind = Kind.VARIADIC_FUNCTION;
      }
    }
    return new CType(kind, "", CType.UNKNOWN_SIZE, typeOf(function, depth), parameters, "", false);
  }

  private int reserve(Kind kind, Entry type) {
    Entry body = type.flag(Dw.AT_DECLARATION) ? definitions.complete(type) : type;
    long size = body.constant(Dw.AT_BYTE_SIZE, CType.UNKNOWN_SIZE);
    String name = body.name();
    // One macro can define several nameless types on one line; their members tell them apart.
    String members =
        name.isEmpty() ? body.children().stream().map(Entry::name).toList().toString() : "";
    Identity identity =
        new Identity(body.tag(), name, body.file(), body.number(Dw.AT_DECL_LINE, 0), size, members);
    return tagged.computeIfAbsent(
        identity,
        unused -> {
          types.add(CType.of(kind, name, size, CType.VOID));
          unfilled.add(new Unfilled(types.size() - 1, body));
          return types.size() - 1;
        });
  }

  /** The fields of a nameless inner struct or union count as the outer one's, as they do in C. */
  private void addMembers(Entry owner, long baseBits, List<Member> members, int depth) {
    requireShallow(depth);
    for (Entry child : owner.children()) {
      if (++membersRead > MAX_MEMBERS) {
        throw new BadDwarf("its types have more members than the limit of " + MAX_MEMBERS);
      }
      if (child.tag() == Dw.TAG_ENUMERATOR) {
        members.add(new Member(child.name(), CType.VOID, child.constant(Dw.AT_CONST_VALUE, 0), 0));
      } else if ((child.tag() == Dw.TAG_MEMBER || child.tag() == Dw.TAG_INHERITANCE)
          && !child.flag(Dw.AT_DECLARATION)) {
        String name = child.name();
        long offset = baseBits + bitOffset(child);
        Entry type = resolve(child);
        if (name.isEmpty() && type != null) {
          addMembers(type, offset, members, depth + 1);
        } else {
          members.add(
              new Member(name, typeOf(child, 0), offset, (int) child.constant(Dw.AT_BIT_SIZE, 0)));
        }
      }
    }
  }

  /** Before DWARF 5, a bit field's place is counted from the high bit of its storage unit. */
  private static long bitOffset(Entry member) {
    long offset = member.memberOffset() * 8 + member.constant(Dw.AT_DATA_BIT_OFFSET, 0);
    if (!member.has(Dw.AT_BIT_OFFSET)) {
      return offset;
    }
    long fromHighBit = member.constant(Dw.AT_BIT_OFFSET, 0);
    long spare = member.constant(Dw.AT_BYTE_SIZE, 0) * 8 - member.constant(Dw.AT_BIT_SIZE, 0);
    return offset + (member.unit.data.isLittleEndian() ? spare - fromHighBit : fromHighBit);
  }

  private int intern(CType type) {
    return derived.computeIfAbsent(
        type,
        unused -> {
          types.add(type);
          return types.size() - 1;
        });
  }

  private static void requireShallow(int depth) {
    if (depth > MAX_NESTING) {
      throw new BadDwarf("a type nests deeper than the limit of " + MAX_NESTING);
    }
  }
}
