package org.slurmcompat.codecs.meaning;

import org.slurmcompat.codecs.layout.Field;

/** A handle on a field of the source record, resolved when the plan is compiled. */
public interface SourceField {
  Field field();
}
