package org.slurmcompat.codecs.meaning;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.value.Encoder;
import org.slurmcompat.codecs.value.Struct;

/** The configuration of slurmdbd: pairs of text up to 25.11, and typed fields from 26.05. */
public final class DaemonSettings implements Meaning {
  private static final String PAIRS = "settings";

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    String name = crossing.fieldName();
    if (crossing.has(name)) {
      return Optional.empty();
    }
    if (name.equals(PAIRS)) {
      return Optional.of(toPairs(crossing));
    }
    SourceField pairs = crossing.read(PAIRS);
    DaemonSetting setting = requireNonNull(DaemonSetting.BY_FIELD.get(name));
    return Optional.of(Rule.value(row -> setting.read(byKey(Encoder.items(row.value(pairs))))));
  }

  private static Map<String, String> byKey(List<?> pairs) {
    Map<String, String> values = new HashMap<>();
    for (Object item : pairs) {
      Struct pair = (Struct) item;
      String value = pair.text("value");
      if (value != null && !value.equals("(null)")) {
        values.put(String.valueOf(pair.text("name")), value);
      }
    }
    return values;
  }

  private static Rule toPairs(Crossing crossing) {
    Map<SourceField, DaemonSetting> settings = new HashMap<>();
    DaemonSetting.BY_FIELD.forEach((field, setting) -> settings.put(crossing.read(field), setting));
    return Rule.value(
        row -> {
          Map<String, @Nullable String> pairs = new TreeMap<>();
          settings.forEach((field, setting) -> setting.write(row.value(field), pairs));
          return pairs.entrySet().stream()
              .map(pair -> new Struct().set("name", pair.getKey()).set("value", pair.getValue()))
              .toList();
        });
  }
}
