package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.matrix.Release;

/** A text that all releases carry, of which the older ones would misread some forms. */
final class LaterSyntax {
  private LaterSyntax() {}

  /**
   * Copies the text, and refuses the new forms where only the source reads them.
   *
   * @param newForm what users call the new form that a text has, or null if it has none
   */
  static Optional<Rule> since(
      Release first, Crossing crossing, Function<String, @Nullable String> newForm) {
    if (crossing.from().isBefore(first) || crossing.to().isAtLeast(first)) {
      return Optional.empty();
    }
    SourceField source = crossing.read(crossing.fieldName());
    Direction direction = crossing.direction();
    return Optional.of(
        Rule.value(
            row -> {
              String text = row.text(source);
              String form = text == null ? null : newForm.apply(text);
              if (form != null) {
                throw direction.lacking(form, release -> release.isAtLeast(first));
              }
              return text;
            }));
  }
}
