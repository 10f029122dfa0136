package org.slurmcompat.abi.dwarf;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.abi.elf.Cursor;
import org.slurmcompat.abi.elf.ElfFile;

/** The debug sections of one file, divided into units. */
final class DebugSections {
  final Cursor strings;
  final Cursor lineStrings;
  final Cursor stringOffsets;
  final Cursor addresses;
  final Cursor lines;
  final List<Unit> units = new ArrayList<>();
  private final Cursor abbreviations;
  private final @Nullable DebugSections shared;
  private final TreeMap<Long, Unit> unitsByOffset = new TreeMap<>();
  private final Map<Long, Unit> unitsBySignature = new HashMap<>();
  private final Map<Long, Map<Long, Abbreviation>> abbreviationTables = new HashMap<>();

  /** {@code shared} is the file into which dwz moved what several debug files have in common. */
  DebugSections(ElfFile file, @Nullable DebugSections shared) throws IOException {
    this.shared = shared;
    strings = file.section(".debug_str");
    lineStrings = file.section(".debug_line_str");
    stringOffsets = file.section(".debug_str_offsets");
    addresses = file.section(".debug_addr");
    lines = file.section(".debug_line");
    abbreviations = file.section(".debug_abbrev");
    readUnits(file.section(".debug_info"), false);
    readUnits(file.section(".debug_types"), true);
  }

  private void readUnits(Cursor section, boolean typesOnly) {
    for (int at = 0; at < section.remaining(); ) {
      Unit unit = new Unit(this, section, at, typesOnly);
      if (unit.typeOffset != 0) {
        unitsBySignature.put(unit.signature, unit);
      }
      if (!typesOnly) {
        unitsByOffset.put((long) at, unit);
      }
      units.add(unit);
      at = unit.end;
    }
  }

  Map<Long, Abbreviation> abbreviations(long offset) {
    return abbreviationTables.computeIfAbsent(
        offset, at -> Abbreviation.readTable(abbreviations.at(at)));
  }

  Entry entryAt(long offset) {
    Map.Entry<Long, Unit> holder = unitsByOffset.floorEntry(offset);
    if (holder == null) {
      throw new BadDwarf("a reference points outside every unit");
    }
    return holder.getValue().entryAt(offset);
  }

  Entry typeWithSignature(long signature) {
    Unit unit = unitsBySignature.get(signature);
    if (unit == null) {
      throw new BadDwarf("a reference names a missing type unit");
    }
    return unit.entryAt(unit.start + unit.typeOffset);
  }

  DebugSections shared() {
    if (shared == null) {
      throw new BadDwarf("it refers to a supplementary file without naming one");
    }
    return shared;
  }
}
