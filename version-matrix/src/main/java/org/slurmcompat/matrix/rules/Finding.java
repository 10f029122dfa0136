package org.slurmcompat.matrix.rules;

import java.util.List;
import java.util.OptionalInt;

/**
 * One case of a rule. {@link Rule} makes them.
 *
 * @param subject the file, symbol or component at fault
 * @param line counted from 1, when the subject is a text file
 * @param chain the steps from the subject to the cause, such as the libraries it loads
 */
public record Finding(
    Rule rule,
    Severity severity,
    String subject,
    OptionalInt line,
    String message,
    String remedy,
    List<String> chain) {
  public Finding {
    chain = List.copyOf(chain);
  }

  public Finding atLine(int number) {
    return new Finding(rule, severity, subject, OptionalInt.of(number), message, remedy, chain);
  }

  public Finding withSubject(String name) {
    return new Finding(rule, severity, name, line, message, remedy, chain);
  }

  public Finding withRemedy(String exactRemedy) {
    return new Finding(rule, severity, subject, line, message, exactRemedy, chain);
  }

  public Finding withChain(List<String> steps) {
    return new Finding(rule, severity, subject, line, message, remedy, steps);
  }
}
