package org.slurmcompat.codecs.meaning;

import org.jspecify.annotations.Nullable;

/** Computes one field of the target from the source record. */
public sealed interface Rule {
  static Rule number(OfNumber rule) {
    return rule;
  }

  static Rule value(OfValue rule) {
    return rule;
  }

  /** Gives a number, without boxing. */
  @FunctionalInterface
  non-sealed interface OfNumber extends Rule {
    long apply(Row row);
  }

  /** Gives any value, as the tree that {@code Struct} describes. */
  @FunctionalInterface
  non-sealed interface OfValue extends Rule {
    @Nullable Object apply(Row row);
  }
}
