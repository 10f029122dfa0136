package org.slurmcompat.abi.dwarf;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.abi.elf.Cursor;

/** The debug data of one source file, or of one type. Entries are decoded when asked for. */
final class Unit {
  private static final int UT_COMPILE = 1;
  private static final int UT_TYPE = 2;
  private static final int UT_SKELETON = 4;
  private static final long WIDE_OFFSETS = 0xffffffffL;

  final DebugSections sections;
  final Cursor data;
  final int start;
  final int end;
  final int version;
  final int offsetSize;
  final int addressSize;
  final long signature;
  final long typeOffset;
  private final long abbreviationsAt;
  private final int firstEntry;
  private @Nullable Map<Long, Abbreviation> abbreviations;
  private @Nullable Entry root;
  private @Nullable List<String> files;

  Unit(DebugSections sections, Cursor data, int start, boolean typesOnly) {
    this.sections = sections;
    this.data = data;
    this.start = start;
    Cursor in = data.at(start);
    long length = in.u32();
    offsetSize = length == WIDE_OFFSETS ? 8 : 4;
    length = length == WIDE_OFFSETS ? in.unsigned(8) : length;
    end = data.at(in.position()).skip(length).position();
    version = in.u16();
    if (version < 2 || version > 5) {
      throw new BadDwarf("it has DWARF version " + version + "; versions 2 to 5 are read");
    }
    int type = typesOnly ? UT_TYPE : UT_COMPILE;
    if (version == 5) {
      type = in.u8();
      addressSize = in.u8();
      abbreviationsAt = in.unsigned(offsetSize);
    } else {
      abbreviationsAt = in.unsigned(offsetSize);
      addressSize = in.u8();
    }
    signature = type == UT_TYPE || type == UT_SKELETON ? in.unsigned(8) : 0;
    typeOffset = type == UT_TYPE ? in.unsigned(offsetSize) : 0;
    firstEntry = in.position();
  }

  Entry root() {
    if (root == null) {
      root = entryAt(firstEntry);
    }
    return root;
  }

  Entry entryAt(long offset) {
    Entry entry = offset < firstEntry ? null : read(data.at(offset));
    if (entry == null) {
      throw new BadDwarf("a reference points to no entry");
    }
    return entry;
  }

  /** The entry at the cursor, or null at the end of a list of children. */
  @Nullable Entry read(Cursor in) {
    int offset = in.position();
    long code = offset < end ? in.uleb() : 0;
    if (code == 0) {
      return null;
    }
    if (abbreviations == null) {
      abbreviations = sections.abbreviations(abbreviationsAt);
    }
    Abbreviation shape = abbreviations.get(code);
    if (shape == null) {
      throw new BadDwarf("an entry uses an undefined abbreviation");
    }
    return new Entry(this, offset, shape, in);
  }

  /** The text of a value of a string form; inline text lies in {@code home}. */
  String string(int form, long value, Cursor home) {
    return switch (form) {
      case Form.STRING -> home.at(value).string();
      case Form.STRP -> sections.strings.at(value).string();
      case Form.LINE_STRP -> sections.lineStrings.at(value).string();
      case Form.STRP_SUP, Form.GNU_STRP_ALT -> sections.shared().strings.at(value).string();
      default -> {
        long slot = root().number(Dw.AT_STR_OFFSETS_BASE, 0) + value * offsetSize;
        yield sections.strings.at(sections.stringOffsets.at(slot).unsigned(offsetSize)).string();
      }
    };
  }

  long indexedAddress(long index) {
    long slot = root().number(Dw.AT_ADDR_BASE, 0) + index * addressSize;
    return sections.addresses.at(slot).unsigned(addressSize);
  }

  /** The base name of a source file of this unit, or empty if unknown. */
  String fileName(long index) {
    if (files == null) {
      long table = root().number(Dw.AT_STMT_LIST, -1);
      files =
          table < 0 || sections.lines.remaining() == 0 ? List.of() : SourceFiles.read(this, table);
    }
    return index >= 0 && index < files.size() ? files.get((int) index) : "";
  }
}
