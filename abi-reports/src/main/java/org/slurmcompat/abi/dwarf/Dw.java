package org.slurmcompat.abi.dwarf;

/** The numbers that the DWARF standard gives to the tags and attributes read here. */
final class Dw {
  static final int TAG_ARRAY = 0x01;
  static final int TAG_CLASS = 0x02;
  static final int TAG_ENUM = 0x04;
  static final int TAG_PARAMETER = 0x05;
  static final int TAG_MEMBER = 0x0d;
  static final int TAG_POINTER = 0x0f;
  static final int TAG_REFERENCE = 0x10;
  static final int TAG_STRUCT = 0x13;
  static final int TAG_FUNCTION_TYPE = 0x15;
  static final int TAG_TYPEDEF = 0x16;
  static final int TAG_UNION = 0x17;
  static final int TAG_MORE_PARAMETERS = 0x18;
  static final int TAG_INHERITANCE = 0x1c;
  static final int TAG_SUBRANGE = 0x21;
  static final int TAG_BASE = 0x24;
  static final int TAG_CONST = 0x26;
  static final int TAG_ENUMERATOR = 0x28;
  static final int TAG_FUNCTION = 0x2e;
  static final int TAG_VARIABLE = 0x34;
  static final int TAG_VOLATILE = 0x35;
  static final int TAG_RESTRICT = 0x37;
  static final int TAG_IMPORTED_UNIT = 0x3d;
  static final int TAG_ATOMIC = 0x47;

  static final int AT_SIBLING = 0x01;
  static final int AT_LOCATION = 0x02;
  static final int AT_NAME = 0x03;
  static final int AT_BYTE_SIZE = 0x0b;
  static final int AT_BIT_OFFSET = 0x0c;
  static final int AT_BIT_SIZE = 0x0d;
  static final int AT_STMT_LIST = 0x10;
  static final int AT_LOW_PC = 0x11;
  static final int AT_LANGUAGE = 0x13;
  static final int AT_IMPORT = 0x18;
  static final int AT_CONST_VALUE = 0x1c;
  static final int AT_PROTOTYPED = 0x27;
  static final int AT_UPPER_BOUND = 0x2f;
  static final int AT_ABSTRACT_ORIGIN = 0x31;
  static final int AT_COUNT = 0x37;
  static final int AT_MEMBER_LOCATION = 0x38;
  static final int AT_DECL_FILE = 0x3a;
  static final int AT_DECL_LINE = 0x3b;
  static final int AT_DECLARATION = 0x3c;
  static final int AT_ENCODING = 0x3e;
  static final int AT_EXTERNAL = 0x3f;
  static final int AT_SPECIFICATION = 0x47;
  static final int AT_TYPE = 0x49;
  static final int AT_SIGNATURE = 0x69;
  static final int AT_DATA_BIT_OFFSET = 0x6b;
  static final int AT_STR_OFFSETS_BASE = 0x72;
  static final int AT_ADDR_BASE = 0x73;

  static final int LANGUAGE_ASSEMBLER = 0x8001;

  private Dw() {}
}
