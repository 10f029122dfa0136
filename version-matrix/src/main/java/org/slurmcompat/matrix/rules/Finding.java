package org.slurmcompat.matrix.rules;

import java.util.List;
import java.util.OptionalInt;

/**
 * One case of a rule. {@link Rule} makes them.
 *
 * @param subject the file, symbol or component at fault
 * @param line counted from 1, when the subject is a text file
 * @param chain the steps from the subject to the cause, such as the libraries it loads
 * @param key the setting, option or field at fault, as the file spells it; else empty
 * @param cause names the change that this finding shares with others, such as a library's soname;
 *     empty if it stands alone
 */
public record Finding(
    Rule rule,
    Severity severity,
    String subject,
    OptionalInt line,
    String message,
    String remedy,
    List<String> chain,
    String key,
    String cause) {
  public Finding {
    chain = List.copyOf(chain);
  }

  public Finding atLine(int number) {
    return new Finding(
        rule, severity, subject, OptionalInt.of(number), message, remedy, chain, key, cause);
  }

  public Finding withSubject(String name) {
    return new Finding(rule, severity, name, line, message, remedy, chain, key, cause);
  }

  public Finding withRemedy(String exactRemedy) {
    return new Finding(rule, severity, subject, line, message, exactRemedy, chain, key, cause);
  }

  public Finding withChain(List<String> steps) {
    return new Finding(rule, severity, subject, line, message, remedy, steps, key, cause);
  }

  public Finding withKey(String name) {
    return new Finding(rule, severity, subject, line, message, remedy, chain, name, cause);
  }

  public Finding causedBy(String change) {
    return new Finding(rule, severity, subject, line, message, remedy, chain, key, change);
  }

  public Finding withMessage(String text) {
    return new Finding(rule, severity, subject, line, text, remedy, chain, key, cause);
  }

  /** This finding, made no worse than {@code limit}. */
  public Finding atMost(Severity limit) {
    Severity milder = severity.compareTo(limit) < 0 ? limit : severity;
    return new Finding(rule, milder, subject, line, message, remedy, chain, key, cause);
  }
}
