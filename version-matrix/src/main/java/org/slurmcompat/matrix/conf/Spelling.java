package org.slurmcompat.matrix.conf;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Finds the word that a slip of the pen was meant to be. */
final class Spelling {
  private Spelling() {}

  /** A known word that differs in letter case, in one letter, or in the order of two. */
  static Optional<String> meant(String written, Collection<String> known) {
    String word = written.toLowerCase(Locale.ROOT);
    return known.stream().filter(it -> isNear(word, it.toLowerCase(Locale.ROOT))).findFirst();
  }

  private static boolean isNear(String one, String other) {
    int shorter = Math.min(one.length(), other.length());
    int start = 0;
    while (start < shorter && one.charAt(start) == other.charAt(start)) {
      start++;
    }
    int end = 0;
    while (start + end < shorter
        && one.charAt(one.length() - 1 - end) == other.charAt(other.length() - 1 - end)) {
      end++;
    }
    String ours = one.substring(start, one.length() - end);
    String theirs = other.substring(start, other.length() - end);
    return Math.max(ours.length(), theirs.length()) <= 1
        || (ours.length() == 2 && new StringBuilder(ours).reverse().toString().equals(theirs));
  }
}
