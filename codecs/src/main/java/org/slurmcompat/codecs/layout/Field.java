package org.slurmcompat.codecs.layout;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One field of a record in one release.
 *
 * @param guards the conditions under which it is on the wire, outermost first
 * @param as the table or meaning that translates it
 * @param fallback its {@code default}
 * @param unset the values beside the default that mean "not set"
 * @param origin its file and line, for errors
 */
public record Field(
    String name,
    Type type,
    List<Guard> guards,
    @Nullable String as,
    @Nullable Literal fallback,
    List<Literal> unset,
    boolean ignorable,
    @Nullable String option,
    String origin) {

  Field ofType(Type other) {
    return new Field(name, other, guards, as, fallback, unset, ignorable, option, origin);
  }

  /** What a user knows this field by. */
  public String label() {
    return option != null ? option : name;
  }
}
