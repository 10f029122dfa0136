package org.slurmcompat.abi.model;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;

/**
 * One C type. Types refer to each other by their place in {@link Abi#types}.
 *
 * @param name empty if it has none
 * @param size bytes; for an array, elements; -1 if unknown, as for a struct that is only declared
 * @param target what is pointed to, named, qualified, repeated or returned
 * @param members fields, enumerators or parameters
 * @param file the base name of the source file that defines a struct, union or enum, in angle
 *     brackets if it is the installed header of another package
 * @param opaque whether the library keeps the definition from its users
 */
public record CType(
    Kind kind,
    String name,
    long size,
    int target,
    List<Member> members,
    String file,
    boolean opaque) {

  /** The place of {@code void} in every table. */
  public static final int VOID = 0;

  public static final long UNKNOWN_SIZE = -1;

  /** The kinds of type; OTHER is any that C lacks. */
  public enum Kind {
    VOID,
    SIGNED,
    UNSIGNED,
    FLOAT,
    POINTER,
    ARRAY,
    TYPEDEF,
    QUALIFIER,
    FUNCTION,
    VARIADIC_FUNCTION,
    STRUCT,
    UNION,
    ENUM,
    OTHER
  }

  /**
   * A field, enumerator or parameter.
   *
   * @param value a field's offset in bits, or an enumerator's value
   * @param bits a bit field's width, otherwise 0
   */
  public record Member(String name, int type, long value, int bits) {}

  public static CType of(Kind kind, String name, long size, int target) {
    return new CType(kind, name, size, target, List.of(), "", false);
  }

  /** Whether this is a struct, union or enum: the types that may refer to themselves. */
  @JsonIgnore
  public boolean isTagged() {
    return kind == Kind.STRUCT || kind == Kind.UNION || kind == Kind.ENUM;
  }

  @JsonIgnore
  public boolean isFunction() {
    return kind == Kind.FUNCTION || kind == Kind.VARIADIC_FUNCTION;
  }
}
