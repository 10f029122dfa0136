package org.slurmcompat.codecs.plan;

import org.slurmcompat.codecs.layout.Type;
import org.slurmcompat.codecs.value.Gaps;
import org.slurmcompat.codecs.value.WireBytes;

/** Translates the value at a position of the input, and returns the position after it. */
interface Converter {
  int convert(Run run, int position);

  /** A value whose bytes carry over unchanged, so that it can join a longer copy. */
  record Verbatim(Skipper skipper) implements Converter {
    @Override
    public int convert(Run run, int position) {
      int end = skipper.skip(run, position);
      run.out.copy(run.in, position, end);
      return end;
    }
  }

  /** Translates the items of a sequence. */
  record Items(Type sourceItem, Converter converter) {
    int convert(Run run, int start, long count) {
      int position = start;
      for (int left = WireBytes.itemCount(run.in, start, Math.max(0, count), sourceItem);
          left > 0;
          left--) {
        position = converter.convert(run, position);
      }
      return position;
    }

    int convert(Run run, int start, long count, Gaps gaps, Step gap) {
      if (gaps.isEmpty()) {
        return convert(run, start, count);
      }
      int[] position = {start};
      gaps.walk(count, items -> position[0] = convert(run, position[0], items), () -> gap.run(run));
      return position[0];
    }
  }
}
