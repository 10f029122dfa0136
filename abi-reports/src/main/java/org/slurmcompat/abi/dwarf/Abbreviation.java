package org.slurmcompat.abi.dwarf;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.slurmcompat.abi.elf.Cursor;

/** The shape that many entries share: a tag, and the name and form of each attribute. */
final class Abbreviation {
  final int tag;
  final boolean hasChildren;
  int count;
  int[] attributes = new int[8];
  int[] forms = new int[8];
  long[] constants = new long[8];

  private Abbreviation(Cursor in) {
    tag = (int) in.uleb();
    hasChildren = in.u8() != 0;
    while (true) {
      int attribute = (int) in.uleb();
      int form = (int) in.uleb();
      if (attribute == 0 && form == 0) {
        return;
      }
      if (count == forms.length) {
        attributes = Arrays.copyOf(attributes, count * 2);
        forms = Arrays.copyOf(forms, count * 2);
        constants = Arrays.copyOf(constants, count * 2);
      }
      attributes[count] = attribute;
      forms[count] = form;
      constants[count++] = form == Form.IMPLICIT_CONST ? in.sleb() : 0;
    }
  }

  static Map<Long, Abbreviation> readTable(Cursor in) {
    Map<Long, Abbreviation> table = new HashMap<>();
    for (long code = in.uleb(); code != 0; code = in.uleb()) {
      table.put(code, new Abbreviation(in));
    }
    return table;
  }

  int indexOf(int attribute) {
    for (int i = 0; i < count; i++) {
      if (attributes[i] == attribute) {
        return i;
      }
    }
    return -1;
  }
}
