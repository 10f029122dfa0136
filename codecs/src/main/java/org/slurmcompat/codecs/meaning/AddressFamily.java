package org.slurmcompat.codecs.meaning;

import java.util.Optional;

/** Up to 20.02 an address is always IPv4, and all zeros where there is none. */
public final class AddressFamily implements Meaning {
  private static final long NONE = 0;
  private static final long IPV4 = 2;

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.has("family")) {
      return Optional.empty();
    }
    SourceField address = crossing.read("ipv4");
    SourceField port = crossing.read("port");
    return Optional.of(
        Rule.number(row -> row.number(address) == 0 && row.number(port) == 0 ? NONE : IPV4));
  }
}
