package org.slurmcompat.abi.model;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.slurmcompat.abi.model.CType.Kind;

/**
 * The binary interface of one library.
 *
 * @param file the library's base name
 * @param soname empty if it has none
 * @param versions the symbol versions that it defines
 */
public record Abi(
    String file,
    String soname,
    String architecture,
    List<String> versions,
    List<Export> exports,
    List<CType> types) {

  /** Real declarations nest a few levels; a longer spelling is cut short. */
  private static final int MAX_SPELLING_STEPS = 64;

  /** The name by which programs ask for this library. */
  public String name() {
    return soname.isEmpty() ? file : soname;
  }

  /** Whether debug data described any of the exports. */
  public boolean hasTypes() {
    return exports.stream().anyMatch(export -> export.type() != Export.UNTYPED);
  }

  /** The type behind any typedefs and qualifiers, which leave no trace in a binary. */
  public int underlying(int type) {
    int bare = type;
    while (types.get(bare).kind() == Kind.TYPEDEF || types.get(bare).kind() == Kind.QUALIFIER) {
      bare = types.get(bare).target();
    }
    return bare;
  }

  /** A type as C would write it, near enough to recognise. */
  public String spell(int type) {
    return spell(type, new int[] {MAX_SPELLING_STEPS});
  }

  private String spell(int id, int[] stepsLeft) {
    if (stepsLeft[0]-- <= 0) {
      return "...";
    }
    CType type = types.get(id);
    return switch (type.kind()) {
      case STRUCT, UNION, ENUM ->
          type.kind().name().toLowerCase(Locale.ROOT)
              + (type.name().isEmpty() ? " {...}" : " " + type.name());
      case POINTER -> {
        String target = spell(type.target(), stepsLeft);
        yield target + (target.endsWith("*") ? "*" : " *");
      }
      case ARRAY ->
          spell(type.target(), stepsLeft) + (type.size() < 0 ? "[]" : "[" + type.size() + "]");
      case QUALIFIER ->
          types.get(type.target()).kind() == Kind.POINTER
              ? spell(type.target(), stepsLeft) + type.name()
              : type.name() + " " + spell(type.target(), stepsLeft);
      case FUNCTION, VARIADIC_FUNCTION -> {
        StringJoiner call = new StringJoiner(", ", spell(type.target(), stepsLeft) + " (", ")");
        type.members().forEach(parameter -> call.add(spell(parameter.type(), stepsLeft)));
        yield (type.kind() == Kind.FUNCTION ? call : call.add("...")).toString();
      }
      default -> type.name();
    };
  }
}
