package org.slurmcompat.codecs.plan;

import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.layout.Type;
import org.slurmcompat.codecs.meaning.Row;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.codecs.meaning.SourceField;
import org.slurmcompat.codecs.value.Sink;
import org.slurmcompat.codecs.value.WireBytes;

/** The state of one translation: its input, its output, and where the current fields lie. */
final class Run implements Row {
  final byte[] in;
  final Sink out;

  /** Positions in {@link #in} or {@link #out}; each compiled record owns a range of slots. */
  final int[] slots;

  private final Sender sender;

  Run(byte[] in, Sink out, int slotCount, Sender sender) {
    this.in = in;
    this.out = out;
    this.slots = new int[slotCount];
    this.sender = sender;
  }

  @Override
  public long number(SourceField field) {
    return ((Located) field).number(this);
  }

  @Override
  public @Nullable String text(SourceField field) {
    return ((Located) field).text(this);
  }

  @Override
  public boolean isNull(SourceField text) {
    Located field = (Located) text;
    return field.isPresent(this)
        ? WireBytes.number(in, field.start(this), Type.Scalar.U32) == 0
        : field.text(this) == null;
  }

  @Override
  public @Nullable Object value(SourceField field) {
    return ((Located) field).value(this);
  }

  @Override
  public Sender sender() {
    return sender;
  }
}
