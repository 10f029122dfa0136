package org.slurmcompat.codecs.meaning;

import org.jspecify.annotations.Nullable;

/** The source record under translation. A guarded field that is absent reads as its default. */
public interface Row {
  long number(SourceField field);

  @Nullable String text(SourceField field);

  /** Whether a text is null, without building it. */
  boolean isNull(SourceField text);

  /** Any field, as the tree that {@code Struct} describes. */
  @Nullable Object value(SourceField field);

  Sender sender();
}
