package org.slurmcompat.codecs.meaning;

import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Computes one field of the target from the source record. */
public sealed interface Rule {
  static Rule number(OfNumber rule) {
    return rule;
  }

  static Rule value(OfValue rule) {
    return rule;
  }

  /** A text as it stands in the source. */
  record Copy(SourceField text) implements Rule {}

  /** The same value for every record. */
  record Constant(@Nullable Object value) implements Rule {}

  /** One of two rules. With {@link Copy} and {@link Constant} it builds nothing per record. */
  record Either(Predicate<Row> test, Rule whenTrue, Rule whenFalse) implements Rule {}

  /**
   * A text that depends on one text of the source and nothing else, so that a listing respells each
   * text once, however many records repeat it. A null or empty text carries over.
   */
  record Respelling(SourceField text, Function<String, @Nullable String> respell) implements Rule {}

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
