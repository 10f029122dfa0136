package org.slurmcompat.matrix.rules;

import java.util.List;
import java.util.OptionalInt;

/**
 * One reason for which things stop working together.
 *
 * @param id never changes, because waivers and CI filters name it
 * @param source where the fact can be checked
 * @param consequence what a user sees when the rule is broken
 * @param remedy the general cure, which a finding may replace with a more exact one
 */
public record Rule(String id, String title, String source, String consequence, String remedy) {
  public Finding error(String subject, String message) {
    return finding(Severity.ERROR, subject, message);
  }

  public Finding warning(String subject, String message) {
    return finding(Severity.WARNING, subject, message);
  }

  public Finding note(String subject, String message) {
    return finding(Severity.NOTE, subject, message);
  }

  public Finding finding(Severity severity, String subject, String message) {
    return new Finding(
        this, severity, subject, OptionalInt.empty(), message, remedy, List.of(), "", "");
  }
}
