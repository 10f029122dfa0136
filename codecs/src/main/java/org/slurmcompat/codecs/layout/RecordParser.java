package org.slurmcompat.codecs.layout;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmcompat.matrix.Release;

/** Turns the lines of one record block into its fields in one release. */
final class RecordParser {
  private static final Pattern WRAPPED = Pattern.compile("(\\w+)<(.+)>");
  private static final Pattern COUNTED = Pattern.compile("(.+)\\[(\\w+)]");
  private static final int MAX_NESTING = 24;

  private final Layouts layouts;
  private final Release release;
  private final int nesting;
  private final Map<String, Field> fields = new LinkedHashMap<>();

  private RecordParser(Layouts layouts, Release release, int nesting) {
    this.layouts = layouts;
    this.release = release;
    this.nesting = nesting;
  }

  static RecordLayout parse(Layouts layouts, Line block, Release release, int nesting) {
    RecordParser parser = new RecordParser(layouts, release, nesting);
    parser.addAll(block, List.of(), nesting);
    return new RecordLayout(block.word(1), List.copyOf(parser.fields.values()));
  }

  private void addAll(Line block, List<Guard> guards, int depth) {
    if (depth > MAX_NESTING) {
      throw block.error("a record may not contain itself");
    }
    for (Line line : block.children()) {
      if (!line.span().contains(release)) {
        continue;
      }
      switch (line.word(0)) {
        case "include" -> addAll(blockNamed(line, line.word(1)), guards, depth + 1);
        case "if" -> {
          Guard guard = line.parsing(() -> guard(line));
          addAll(line, Stream.concat(guards.stream(), Stream.of(guard)).toList(), depth);
        }
        default -> {
          Field field = line.parsing(() -> field(line, guards));
          if (fields.putIfAbsent(field.name(), field) != null) {
            throw line.error("%s stands twice in %s".formatted(field.name(), release));
          }
        }
      }
    }
  }

  private Guard guard(Line line) {
    Field subject = earlier(line.word(1));
    Type.Scalar number = Guard.leadingNumber(subject.type());
    if (line.words().size() == 2) {
      return subject.type() instanceof Type.Prefixed
          ? new Guard(subject.name(), Guard.Test.HAS_ITEMS, number.noVal())
          : new Guard(subject.name(), Guard.Test.NOT_EQUAL, 0);
    }
    Guard.Test test =
        switch (line.word(2)) {
          case "==" -> Guard.Test.EQUAL;
          case "!=" -> Guard.Test.NOT_EQUAL;
          case "&" -> Guard.Test.ANY_BIT;
          default -> throw line.error("unknown test " + line.word(2));
        };
    return new Guard(subject.name(), test, Literal.number(line.word(3), number));
  }

  private Field field(Line line, List<Guard> guards) {
    if (!line.children().isEmpty()) {
      throw line.error("nothing is indented under a field");
    }
    Type type = fieldType(line);
    String as = null;
    String option = null;
    Literal fallback = null;
    List<Literal> unset = new ArrayList<>();
    boolean ignorable = false;
    for (int i = 2; i < line.words().size(); i++) {
      switch (line.word(i)) {
        case "as" -> as = line.word(++i);
        case "default" -> fallback = Literal.parse(line.word(++i), type);
        case "unset" -> unset.add(Literal.parse(line.word(++i), type));
        case "skipping" -> type = withGaps(line, type, line.word(++i));
        case "ignorable" -> ignorable = true;
        case "option" -> option = Line.unquote(line.word(++i));
        default -> throw line.error("unknown word " + line.word(i));
      }
    }
    return new Field(
        line.word(0), type, guards, as, fallback, unset, ignorable, option, line.origin());
  }

  private Type fieldType(Line line) {
    Matcher counted = COUNTED.matcher(line.word(1));
    if (!counted.matches()) {
      return type(line, line.word(1));
    }
    if (!(earlier(counted.group(2)).type() instanceof Type.Scalar)) {
      throw line.error("a counter is a number");
    }
    return new Type.Counted(type(line, counted.group(1)), counted.group(2), null);
  }

  private Type withGaps(Line line, Type type, String bitmap) {
    if (!(type instanceof Type.Counted counted)
        || !(earlier(bitmap).type() instanceof Type.Nested nested)
        || !nested.layout().has("mask")
        || nested.layout().field("mask").type() != Type.Text.STR) {
      throw line.error("only a counted sequence skips, and only by a Bitmap");
    }
    return new Type.Counted(counted.item(), counted.counter(), bitmap);
  }

  private Type type(Line line, String word) {
    Matcher wrapped = WRAPPED.matcher(word);
    if (wrapped.matches()) {
      Type inner = type(line, wrapped.group(2));
      return switch (wrapped.group(1)) {
        case "array" -> new Type.Prefixed(inner, Type.Scalar.U32, false);
        case "array16" -> new Type.Prefixed(inner, Type.Scalar.U16, false);
        case "list" -> new Type.Prefixed(inner, Type.Scalar.U32, true);
        case "sized" -> new Type.Sized(inner);
        default -> throw line.error("unknown type " + word);
      };
    }
    return switch (word) {
      case "u8", "u16", "u32", "u64", "time", "double" ->
          Type.Scalar.valueOf(word.toUpperCase(Locale.ROOT));
      case "str", "bytes" -> Type.Text.valueOf(word.toUpperCase(Locale.ROOT));
      default -> new Type.Nested(layouts.layoutOf(blockNamed(line, word), release, nesting + 1));
    };
  }

  private Line blockNamed(Line line, String name) {
    return layouts
        .block(name, release)
        .orElseThrow(() -> line.error("%s has no record or type %s".formatted(release, name)));
  }

  private Field earlier(String name) {
    Field field = fields.get(name);
    if (field == null) {
      throw new IllegalArgumentException("no earlier field %s in %s".formatted(name, release));
    }
    return field;
  }
}
