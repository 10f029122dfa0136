package org.slurmcompat.codecs.plan;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.layout.Type;

/**
 * Respells a text, or repeats what it wrote for the same text earlier in the message. It remembers
 * positions only, in the run's slots.
 */
final class Respeller implements Step {
  /** How many texts it remembers; a power of two. */
  private static final int PLACES = 64;

  /** A place holds the start of a text in the input, and its start and end in the output. */
  private static final int SLOTS_PER_PLACE = 3;

  private final Located source;
  private final Function<String, @Nullable String> respell;
  private final int firstSlot;

  Respeller(Located source, Function<String, @Nullable String> respell, Slots slots) {
    this.source = source;
    this.respell = respell;
    this.firstSlot = slots.reserve(PLACES * SLOTS_PER_PLACE);
  }

  @Override
  public void run(Run run) {
    int start = source.start(run);
    int end = source.end(run);
    if (end - start <= Integer.BYTES + 1) {
      run.out.copy(run.in, start, end);
      return;
    }
    int[] slots = run.slots;
    int place = firstSlot + (hash(run.in, start, end) & (PLACES - 1)) * SLOTS_PER_PLACE;
    int earlier = slots[place];
    boolean isUsed = slots[place + 2] != 0;
    // The bytes compared include the length.
    if (isUsed && Arrays.equals(run.in, start, end, run.in, earlier, earlier + end - start)) {
      run.out.repeat(slots[place + 1], slots[place + 2]);
      return;
    }
    slots[place] = start;
    slots[place + 1] = run.out.size();
    run.out.text(Type.Text.STR, respell.apply(requireNonNull(source.text(run))));
    slots[place + 2] = run.out.size();
  }

  private static int hash(byte[] bytes, int start, int end) {
    int hash = 0;
    for (int i = start; i < end; i++) {
      hash = 31 * hash + bytes[i];
    }
    return hash ^ (hash >>> 16);
  }
}
