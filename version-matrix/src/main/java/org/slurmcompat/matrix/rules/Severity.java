package org.slurmcompat.matrix.rules;

/** How bad a finding is, worst first. */
public enum Severity {
  /** Something breaks. Only this makes a verdict incompatible. */
  ERROR,
  /** It works, but differently, or only in some uses. */
  WARNING,
  /** Nothing breaks. */
  NOTE
}
