package org.slurmcompat.abi.elf;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slurmcompat.abi.elf.ElfFile.Section;
import org.slurmcompat.abi.elf.ElfFile.Segment;

/** Reads the dynamic tables through the segments, as the loader does: sections may be stripped. */
final class DynamicSection {
  private static final long DT_NEEDED = 1;
  private static final long DT_HASH = 4;
  private static final long DT_STRTAB = 5;
  private static final long DT_SYMTAB = 6;
  private static final long DT_STRSZ = 10;
  private static final long DT_SONAME = 14;
  private static final long DT_RPATH = 15;
  private static final long DT_RUNPATH = 29;
  private static final long DT_GNU_HASH = 0x6ffffef5;
  private static final long DT_VERSYM = 0x6ffffff0;
  private static final long DT_VERDEF = 0x6ffffffc;
  private static final long DT_VERNEED = 0x6ffffffe;
  private static final int SHT_DYNAMIC = 6;
  private static final int SHT_DYNSYM = 11;
  private static final int SHN_ABS = 0xfff1;
  private static final int VERSION_HIDDEN = 0x8000;
  private static final int VERSION_FLAG_BASE = 1;
  private static final int VERSION_FLAG_WEAK = 2;

  /** Version tables state no length. The C library's take under 2 KiB. */
  private static final int VERSION_TABLE_BYTES = 64 << 10;

  /** Names share their tails and repeat for each version, but not this often. */
  private static final int MAX_TEXT_REUSE = 16;

  private final ElfFile file;
  private final Map<Long, Long> values = new HashMap<>();
  private final List<String> needed = new ArrayList<>();
  private final Map<Integer, String> versionNames = new HashMap<>();
  private final Set<String> definedVersions = new LinkedHashSet<>();
  private final Map<String, Set<String>> neededVersions = new LinkedHashMap<>();
  private final Cursor strings;
  private long textRead;

  private DynamicSection(ElfFile file, Segment segment) throws IOException {
    this.file = file;
    List<Long> neededOffsets = new ArrayList<>();
    Cursor entries = file.read(segment.offset(), segment.size());
    for (long tag = word(entries); tag != 0; tag = word(entries)) {
      long value = word(entries);
      values.put(tag, value);
      if (tag == DT_NEEDED) {
        neededOffsets.add(value);
      }
    }
    strings = file.readAddress(required(DT_STRTAB), required(DT_STRSZ));
    neededOffsets.forEach(offset -> needed.add(string(offset)));
    readDefinedVersions();
    readNeededVersions();
  }

  static Optional<DynamicSection> of(ElfFile file) throws IOException {
    // Separate debug data keeps the segment headers but not what they point to.
    boolean emptied =
        file.sections().stream()
            .anyMatch(
                section -> section.name().equals(".dynamic") && section.type() != SHT_DYNAMIC);
    for (Segment segment : file.segments()) {
      if (segment.type() == ElfFile.PT_DYNAMIC && segment.size() > 0 && !emptied) {
        return Optional.of(new DynamicSection(file, segment));
      }
    }
    return Optional.empty();
  }

  Linkage linkage() {
    return new Linkage(
        file.architecture(),
        text(DT_SONAME),
        needed,
        directories(DT_RPATH),
        directories(DT_RUNPATH),
        definedVersions,
        neededVersions);
  }

  List<Symbol> symbols() throws IOException {
    boolean wide = file.wordSize() == 8;
    long entrySize = wide ? 24 : 16;
    long count = symbolCount(entrySize);
    Cursor table = file.readAddress(required(DT_SYMTAB), count * entrySize);
    Long versionsAt = values.get(DT_VERSYM);
    Cursor versions = versionsAt == null ? null : file.readAddress(versionsAt, count * 2);
    List<Symbol> symbols = new ArrayList<>();
    for (long i = 1; i < count; i++) {
      Cursor entry = table.at(i * entrySize);
      String name = string(entry.u32());
      Cursor traits = table.at(i * entrySize + (wide ? 4 : 12));
      int info = traits.u8();
      int visibility = traits.u8() & 3;
      int section = traits.u16();
      long address = word(entry.skip(wide ? 4 : 0));
      int index = versions == null ? 0 : versions.at(i * 2).u16();
      String version = versionNames.getOrDefault(index & ~VERSION_HIDDEN, "");
      boolean local = info >> 4 == 0 || visibility == 1 || visibility == 2;
      boolean namesVersion = section == SHN_ABS && definedVersions.contains(name);
      if (!local && !namesVersion) {
        boolean hidden = (index & VERSION_HIDDEN) != 0;
        boolean weak = info >> 4 == 2;
        symbols.add(
            new Symbol(
                name, version, hidden, kind(info & 15), section != 0, weak, address, word(entry)));
      }
    }
    return symbols;
  }

  private static Symbol.Kind kind(int type) {
    return switch (type) {
      case 1, 5 -> Symbol.Kind.VARIABLE;
      case 2 -> Symbol.Kind.FUNCTION;
      case 6 -> Symbol.Kind.THREAD_LOCAL;
      case 10 -> Symbol.Kind.INDIRECT_FUNCTION;
      default -> Symbol.Kind.OTHER;
    };
  }

  /** The table states no length: without its section header, a hash table gives it away. */
  private long symbolCount(long entrySize) throws IOException {
    for (Section section : file.sections()) {
      if (section.type() == SHT_DYNSYM) {
        return section.size() / entrySize;
      }
    }
    Long classicHash = values.get(DT_HASH);
    if (classicHash != null) {
      return file.readAddress(classicHash, 8).skip(4).u32();
    }
    Cursor hash = file.readAddress(required(DT_GNU_HASH), ElfFile.MAX_PIECE_BYTES);
    long buckets = hash.u32();
    long firstHashed = hash.u32();
    hash.skip(hash.u32() * file.wordSize() + 4);
    long last = 0;
    for (long i = 0; i < buckets; i++) {
      last = Math.max(last, hash.u32());
    }
    if (last < firstHashed) {
      // Nothing is exported, so nothing is hashed; linkers put the strings after the symbols.
      return Math.max(firstHashed, (required(DT_STRTAB) - required(DT_SYMTAB)) / entrySize);
    }
    hash.skip((last - firstHashed) * 4);
    while ((hash.u32() & 1) == 0) {
      last++;
    }
    return last + 1;
  }

  private void readDefinedVersions() throws IOException {
    Long address = values.get(DT_VERDEF);
    if (address == null) {
      return;
    }
    Cursor table = file.readAddress(address, VERSION_TABLE_BYTES);
    for (long at = 0, next = 1; next != 0; at += next) {
      Cursor entry = table.at(at + 2);
      int flags = entry.u16();
      int index = entry.u16();
      String name = string(table.at(at + entry.skip(6).u32()).u32());
      next = entry.u32();
      if ((flags & VERSION_FLAG_BASE) == 0) {
        versionNames.put(index, name);
        definedVersions.add(name);
      }
    }
  }

  private void readNeededVersions() throws IOException {
    Long address = values.get(DT_VERNEED);
    if (address == null) {
      return;
    }
    Cursor table = file.readAddress(address, VERSION_TABLE_BYTES);
    for (long at = 0, next = 1; next != 0; at += next) {
      Cursor entry = table.at(at + 4);
      Set<String> names =
          neededVersions.computeIfAbsent(string(entry.u32()), library -> new LinkedHashSet<>());
      for (long item = at + entry.u32(), step = 1; step != 0; item += step) {
        Cursor version = table.at(item + 4);
        int flags = version.u16();
        int index = version.u16();
        String name = string(version.u32());
        step = version.u32();
        versionNames.put(index & ~VERSION_HIDDEN, name);
        if ((flags & VERSION_FLAG_WEAK) == 0) {
          names.add(name);
        }
      }
      next = entry.u32();
    }
  }

  private List<String> directories(long tag) {
    String path = text(tag);
    return path.isEmpty() ? List.of() : List.of(path.split(":", -1));
  }

  private String text(long tag) {
    Long offset = values.get(tag);
    return offset == null ? "" : string(offset);
  }

  private String string(long offset) {
    String text = strings.at(offset).string();
    textRead += text.length() + 1L;
    if (textRead > MAX_TEXT_REUSE * (long) strings.remaining() + VERSION_TABLE_BYTES) {
      throw new IndexOutOfBoundsException("its tables name far more text than it holds");
    }
    return text;
  }

  private long word(Cursor cursor) {
    return cursor.unsigned(file.wordSize());
  }

  private long required(long tag) throws IOException {
    Long value = values.get(tag);
    if (value == null) {
      throw file.corrupt("its dynamic section lacks entry 0x" + Long.toHexString(tag));
    }
    return value;
  }
}
