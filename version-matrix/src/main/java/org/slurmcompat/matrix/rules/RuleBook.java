package org.slurmcompat.matrix.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeMap;

/**
 * The rules of one topic, read from a properties file that has four keys for each rule: {@code
 * ID.title}, {@code ID.source}, {@code ID.consequence} and {@code ID.remedy}.
 */
public final class RuleBook {
  private final Map<String, Rule> rules = new TreeMap<>();

  private RuleBook(Properties texts) {
    for (String key : texts.stringPropertyNames()) {
      rules.computeIfAbsent(
          key.substring(0, key.lastIndexOf('.')),
          id ->
              new Rule(
                  id,
                  text(texts, id + ".title"),
                  text(texts, id + ".source"),
                  text(texts, id + ".consequence"),
                  text(texts, id + ".remedy")));
    }
  }

  /** Loads the resource {@code TOPIC.rules} from the package of {@code owner}. */
  public static RuleBook load(Class<?> owner, String topic) {
    String name = topic + ".rules";
    try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(name), name)) {
      Properties texts = new Properties();
      texts.load(new InputStreamReader(in, UTF_8));
      return new RuleBook(texts);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Rule get(String id) {
    return Objects.requireNonNull(rules.get(id), () -> "no rule " + id);
  }

  /** Every rule, by id. */
  public List<Rule> all() {
    return List.copyOf(rules.values());
  }

  private static String text(Properties texts, String key) {
    return Objects.requireNonNull(texts.getProperty(key), () -> "the rule book lacks " + key);
  }
}
