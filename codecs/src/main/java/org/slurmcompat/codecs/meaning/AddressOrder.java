package org.slurmcompat.codecs.meaning;

import java.nio.ByteOrder;
import java.util.Optional;
import org.slurmcompat.matrix.Release;

/** From 20.11 a little-endian host writes an IPv4 address and a port with their bytes reversed. */
public final class AddressOrder implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.from().isAtLeast(Release.V20_11) == crossing.to().isAtLeast(Release.V20_11)
        || ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN)) {
      return Optional.empty();
    }
    SourceField source = crossing.read(crossing.fieldName());
    int unusedBits = Long.SIZE - Byte.SIZE * crossing.target().type().minimumSize();
    return Optional.of(Rule.number(row -> Long.reverseBytes(row.number(source)) >>> unusedBits));
  }
}
