package org.slurmcompat.matrix.rules;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rules of the version matrix. */
public final class Rules {
  private static final List<Rule> ALL =
      Stream.of(
              "window",
              "gateway",
              "library",
              "conf",
              "script",
              "component",
              "scheduler",
              "live",
              "site")
          .flatMap(topic -> RuleBook.load(Rules.class, topic).all().stream())
          .toList();
  private static final Map<String, Rule> BY_ID =
      ALL.stream().collect(Collectors.toUnmodifiableMap(Rule::id, rule -> rule));

  private Rules() {}

  public static Rule get(String id) {
    return Objects.requireNonNull(BY_ID.get(id), () -> "no rule " + id);
  }

  /** Every rule, by topic and then by id. */
  public static List<Rule> all() {
    return ALL;
  }
}
