package org.slurmcompat.abi.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rule;
import org.slurmcompat.matrix.rules.Severity;

/** The findings of one rule and severity, so that the rule is explained once. */
record Group(Rule rule, Severity severity, List<Finding> findings) {

  /** Worst first, otherwise in the order found. */
  static List<Group> of(Report report) {
    return report.verdict().findings().stream()
        .collect(groupingBy(f -> f.rule().id() + f.severity(), LinkedHashMap::new, toList()))
        .values()
        .stream()
        .map(findings -> new Group(findings.get(0).rule(), findings.get(0).severity(), findings))
        .sorted(Comparator.comparing(Group::severity))
        .toList();
  }

  /** The remedy, if all findings have the same. */
  Optional<String> sharedRemedy() {
    String first = findings.get(0).remedy();
    return findings.stream().allMatch(finding -> finding.remedy().equals(first))
        ? Optional.of(first)
        : Optional.empty();
  }
}
