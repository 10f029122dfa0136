package org.slurmcompat.codecs.value;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A record's values by field name, in wire order: a {@code Long} for a number, a {@code String} of
 * one char per byte for a text, a {@code List}, a {@code Struct}, or null.
 */
public final class Struct {
  private final Map<String, @Nullable Object> values = new LinkedHashMap<>();

  public Struct set(String name, long value) {
    values.put(name, value);
    return this;
  }

  public Struct set(String name, @Nullable Object value) {
    values.put(name, value);
    return this;
  }

  /** Whether the field was on the wire or has been set, be it to null. */
  public boolean has(String name) {
    return values.containsKey(name);
  }

  public @Nullable Object get(String name) {
    return values.get(name);
  }

  public long number(String name) {
    return ((Number) requireNonNull(values.get(name), name)).longValue();
  }

  public @Nullable String text(String name) {
    return (String) values.get(name);
  }

  public Struct struct(String name) {
    return (Struct) requireNonNull(values.get(name), name);
  }

  /** The items of a sequence; none for a null or absent one. */
  public List<?> list(String name) {
    return values.get(name) instanceof List<?> items ? items : List.of();
  }

  public List<Struct> structs(String name) {
    return list(name).stream().map(Struct.class::cast).toList();
  }

  public Map<String, @Nullable Object> asMap() {
    return Collections.unmodifiableMap(values);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Struct struct && values.equals(struct.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  /** Names only: the values may be a user's script or environment. */
  @Override
  public String toString() {
    return "Struct" + values.keySet();
  }
}
