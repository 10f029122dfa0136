package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.layout.Field;
import org.slurmcompat.codecs.layout.Table;
import org.slurmcompat.codecs.layout.TableMapping;
import org.slurmcompat.codecs.layout.Type;
import org.slurmcompat.matrix.Release;

/** One field on its way from one release to another, as a plan is compiled. */
public interface Crossing {
  Direction direction();

  default Release from() {
    return direction().from();
  }

  default Release to() {
    return direction().to();
  }

  default boolean isRequest() {
    return direction().isRequest();
  }

  /** The field of the target release that is being computed. */
  Field target();

  default String fieldName() {
    return target().name();
  }

  /** Whether the record has this field in the source release. */
  boolean has(String sourceField);

  /** Claims a field of the source record, so that it does not count as lost. */
  SourceField read(String sourceField);

  /** A field of the source record that holds this one. Empty if there is none. */
  Optional<SourceField> readEnclosing(String sourceField);

  Table table(String name);

  /** Translates the numbers of a source field through a table, for the target field's width. */
  default TableMapping mapping(String tableName, SourceField source) {
    return new TableMapping(
        table(tableName),
        direction(),
        (Type.Scalar) source.field().type(),
        (Type.Scalar) target().type());
  }

  /** The same, where the meaning makes up for no row that is lost, so that the plan lists those. */
  LongUnaryOperator lossyMapping(String tableName, SourceField source);
}
