package org.slurmcompat.abi.dwarf;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.abi.elf.Cursor;

/** One debugging information entry: a type, function, variable, member and so on. */
final class Entry {
  static final long NO_ADDRESS = -1;
  private static final int OP_ADDR = 0x03;
  private static final int OP_PLUS_UCONST = 0x23;
  private static final int OP_ADDRX = 0xa1;

  /** Identifies an entry, however often it is decoded. */
  record Place(Unit unit, int offset) {}

  final Unit unit;
  private final int offset;
  private final Abbreviation shape;
  private final long[] values;
  private final int end;
  private int[] forms;

  Entry(Unit unit, int offset, Abbreviation shape, Cursor in) {
    this.unit = unit;
    this.offset = offset;
    this.shape = shape;
    forms = shape.forms;
    values = new long[shape.count];
    for (int i = 0; i < values.length; i++) {
      if (forms[i] == Form.INDIRECT) {
        forms = forms.clone();
        forms[i] = (int) in.uleb();
      }
      values[i] =
          forms[i] == Form.IMPLICIT_CONST ? shape.constants[i] : Form.read(forms[i], in, unit);
    }
    end = in.position();
  }

  int tag() {
    return shape.tag;
  }

  Place place() {
    return new Place(unit, offset);
  }

  boolean has(int attribute) {
    return shape.indexOf(attribute) >= 0;
  }

  long number(int attribute, long otherwise) {
    int i = shape.indexOf(attribute);
    return i < 0 ? otherwise : values[i];
  }

  /** Like {@link #number}, but a value computed at run time counts as absent. */
  long constant(int attribute, long otherwise) {
    int i = shape.indexOf(attribute);
    return i >= 0 && Form.isConstant(forms[i]) ? values[i] : otherwise;
  }

  boolean flag(int attribute) {
    return number(attribute, 0) != 0;
  }

  String name() {
    int i = shape.indexOf(Dw.AT_NAME);
    return i < 0 ? "" : unit.string(forms[i], values[i], unit.data);
  }

  String file() {
    return unit.fileName(number(Dw.AT_DECL_FILE, -1));
  }

  @Nullable Entry reference(int attribute) {
    int i = shape.indexOf(attribute);
    if (i < 0) {
      return null;
    }
    return switch (forms[i]) {
      case Form.REF_ADDR -> unit.sections.entryAt(values[i]);
      case Form.REF_SIG8 -> unit.sections.typeWithSignature(values[i]);
      case Form.GNU_REF_ALT, Form.REF_SUP4, Form.REF_SUP8 ->
          unit.sections.shared().entryAt(values[i]);
      default -> unit.entryAt(unit.start + values[i]);
    };
  }

  /** Where a function starts or a variable lies. */
  long address() {
    int i = shape.indexOf(Dw.AT_LOW_PC);
    if (i >= 0) {
      return forms[i] == Form.ADDR ? values[i] : unit.indexedAddress(values[i]);
    }
    Cursor location = expression(Dw.AT_LOCATION);
    if (location == null) {
      return NO_ADDRESS;
    }
    return switch (location.u8()) {
      case OP_ADDR -> location.unsigned(unit.addressSize);
      case OP_ADDRX -> unit.indexedAddress(location.uleb());
      default -> NO_ADDRESS;
    };
  }

  /** A member's offset in bytes, which DWARF 2 gives as a one-step expression. */
  long memberOffset() {
    Cursor location = expression(Dw.AT_MEMBER_LOCATION);
    return location != null && location.u8() == OP_PLUS_UCONST
        ? location.uleb()
        : constant(Dw.AT_MEMBER_LOCATION, 0);
  }

  /** The direct children. Sibling pointers let this jump over what lies inside them. */
  List<Entry> children() {
    List<Entry> children = new ArrayList<>();
    Cursor in = unit.data.at(end);
    for (int depth = shape.hasChildren ? 1 : 0; depth > 0; ) {
      Entry next = unit.read(in);
      if (next == null) {
        depth--;
        continue;
      }
      if (depth == 1) {
        children.add(next);
      }
      if (next.shape.hasChildren) {
        long sibling = unit.start + next.number(Dw.AT_SIBLING, 0);
        if (sibling >= in.position()) {
          in.skip(sibling - in.position());
        } else {
          depth++;
        }
      }
    }
    return children;
  }

  private @Nullable Cursor expression(int attribute) {
    int i = shape.indexOf(attribute);
    return i >= 0 && Form.isBlock(forms[i]) && values[i] >= 0 ? unit.data.at(values[i]) : null;
  }
}
