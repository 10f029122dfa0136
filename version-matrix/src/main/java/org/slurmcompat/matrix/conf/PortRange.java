package org.slurmcompat.matrix.conf;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Consecutive TCP ports, both ends included. */
public record PortRange(int first, int last) {
  private static final Pattern FORM = Pattern.compile("(\\d{1,5})(?:-(\\d{1,5}))?");

  static PortRange of(Entry entry) {
    Matcher parts = FORM.matcher(entry.value());
    if (parts.matches()) {
      int first = Integer.parseInt(parts.group(1));
      int last = parts.group(2) == null ? first : Integer.parseInt(parts.group(2));
      if (0 < first && first <= last && last <= 0xffff) {
        return new PortRange(first, last);
      }
    }
    throw entry.problem("is not a port or a range of ports such as 6817-6820");
  }

  public int count() {
    return last - first + 1;
  }
}
