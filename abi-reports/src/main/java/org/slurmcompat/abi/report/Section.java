package org.slurmcompat.abi.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import org.slurmcompat.matrix.rules.Rule;
import org.slurmcompat.matrix.rules.Severity;

/** The causes of one rule and severity, so that the rule is explained once. */
record Section(Rule rule, Severity severity, List<Cause> causes) {
  /** In the order of their first causes. */
  static List<Section> of(List<Cause> causes) {
    return causes.stream()
        .collect(groupingBy(it -> it.rule().id() + it.severity(), LinkedHashMap::new, toList()))
        .values()
        .stream()
        .map(some -> new Section(some.get(0).rule(), some.get(0).severity(), some))
        .toList();
  }

  /** The remedy, if all causes have the same. */
  Optional<String> sharedRemedy() {
    String first = causes.get(0).remedy();
    return causes.stream().allMatch(cause -> cause.remedy().equals(first))
        ? Optional.of(first)
        : Optional.empty();
  }
}
