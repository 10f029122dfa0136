package org.slurmcompat.codecs.recording;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.layout.Field;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.RecordLayout;
import org.slurmcompat.codecs.layout.Type;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** Prints a decoded body: a line for each value, indented by its depth. */
final class FieldPrinter {
  private static final String INDENT = "  ";
  private static final long LAST_DATE = Instant.parse("9999-12-31T23:59:59Z").getEpochSecond();
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private final Layouts layouts;
  private final Release release;
  private final PrintWriter out;

  FieldPrinter(Layouts layouts, Release release, PrintWriter out) {
    this.layouts = layouts;
    this.release = release;
    this.out = out;
  }

  /** A recording may come from a stranger, so none of its text may steer the terminal. */
  static String escaped(String text) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(
            found ->
                switch (found.group()) {
                  case "\n" -> "\\\\n";
                  case "\t" -> "\\\\t";
                  default -> "\\\\u%04x".formatted(found.group().codePointAt(0));
                });
  }

  void print(RecordLayout layout, Struct values) {
    fields(INDENT, layout, values);
  }

  private void fields(String indent, RecordLayout layout, Struct values) {
    values
        .asMap()
        .forEach(
            (name, value) -> {
              Field field = layout.field(name);
              value(indent, name, field, field.type(), value);
            });
  }

  private void value(String indent, String label, Field field, Type type, @Nullable Object value) {
    if (value == null) {
      out.println(indent + label + " = null");
    } else if (type instanceof Type.Sized sized) {
      value(indent, label, field, sized.content(), value);
    } else if (type instanceof Type.Nested nested) {
      out.println(indent + label);
      fields(indent + INDENT, nested.layout(), (Struct) value);
    } else if (type instanceof Type.Prefixed sequence) {
      items(indent, label, field, sequence.item(), (List<?>) value);
    } else if (type instanceof Type.Counted sequence) {
      items(indent, label, field, sequence.item(), (List<?>) value);
    } else if (type instanceof Type.Scalar scalar) {
      out.println(indent + label + " = " + number(field, scalar, (Long) value));
    } else {
      out.println(indent + label + " = " + text(type, ((String) value).getBytes(ISO_8859_1)));
    }
  }

  private void items(String indent, String label, Field field, Type item, List<?> items) {
    if (items.isEmpty()) {
      out.println(indent + label + " = empty");
    }
    for (int i = 0; i < items.size(); i++) {
      value(indent, label + "[" + i + "]", field, item, items.get(i));
    }
  }

  private static String text(Type type, byte[] bytes) {
    if (type == Type.Text.BYTES) {
      return "0x" + HexFormat.of().formatHex(bytes);
    }
    return '"'
        + escaped(new String(bytes, UTF_8).replace("\\", "\\\\").replace("\"", "\\\""))
        + '"';
  }

  private String number(Field field, Type.Scalar type, long number) {
    if (type == Type.Scalar.DOUBLE) {
      return Double.toString(Double.longBitsToDouble(number) / 1e6);
    }
    if (type.isSentinel(number)) {
      return number == type.noVal() ? "NO_VAL" : "INFINITE";
    }
    List<String> notes =
        type == Type.Scalar.TIME && number > 0 && number <= LAST_DATE
            ? List.of(Instant.ofEpochSecond(number).toString())
            : Optional.ofNullable(field.as())
                .flatMap(layouts::findTable)
                .map(table -> table.names(number, release))
                .orElse(List.of());
    return Long.toUnsignedString(number)
        + (notes.isEmpty() ? "" : " (" + String.join(", ", notes) + ")");
  }
}
