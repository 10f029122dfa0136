package org.slurmcompat.codecs.layout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A record's fields in one release, in wire order. */
public final class RecordLayout {
  private final String name;
  private final List<Field> fields;
  private final Map<String, Field> byName = new HashMap<>();
  private final Map<String, List<Field>> byCounter = new HashMap<>();
  private final int minimumSize;

  RecordLayout(String name, List<Field> fields) {
    this.name = name;
    this.fields = List.copyOf(fields);
    for (Field field : fields) {
      byName.put(field.name(), field);
      if (field.type() instanceof Type.Counted counted) {
        byCounter.computeIfAbsent(counted.counter(), unused -> new ArrayList<>()).add(field);
      }
    }
    this.minimumSize =
        fields.stream()
            .filter(field -> field.guards().isEmpty())
            .mapToInt(field -> field.type().minimumSize())
            .sum();
  }

  public String name() {
    return name;
  }

  public List<Field> fields() {
    return fields;
  }

  public boolean has(String fieldName) {
    return byName.containsKey(fieldName);
  }

  public Field field(String fieldName) {
    Field field = byName.get(fieldName);
    if (field == null) {
      throw new LayoutError("%s has no field %s".formatted(name, fieldName));
    }
    return field;
  }

  /** This record with one field in another type, where a site's plugin decides that. */
  public RecordLayout with(String fieldName, Type type) {
    return new RecordLayout(
        name,
        fields.stream()
            .map(field -> field.name().equals(fieldName) ? field.ofType(type) : field)
            .toList());
  }

  /** The sequences whose count is this field. */
  public List<Field> countedBy(String counter) {
    return Collections.unmodifiableList(byCounter.getOrDefault(counter, List.of()));
  }

  int minimumSize() {
    return minimumSize;
  }
}
