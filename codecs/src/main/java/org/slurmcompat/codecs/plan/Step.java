package org.slurmcompat.codecs.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One step in writing a target record. */
interface Step {
  void run(Run run);

  /** Copies the bytes of source fields that follow each other in both releases. */
  record Copy(int startSlot, int startOffset, int endSlot, int endOffset) implements Step {
    static Copy of(Located field) {
      return new Copy(field.startSlot(), field.startOffset(), field.endSlot(), field.endOffset());
    }

    @Override
    public void run(Run run) {
      run.out.copy(run.in, run.slots[startSlot] + startOffset, run.slots[endSlot] + endOffset);
    }
  }

  /** Writes defaults. */
  final class Constant implements Step {
    private final byte[] bytes;

    Constant(byte[] bytes) {
      this.bytes = bytes;
    }

    Constant followedBy(Constant next) {
      byte[] both = Arrays.copyOf(bytes, bytes.length + next.bytes.length);
      System.arraycopy(next.bytes, 0, both, bytes.length, next.bytes.length);
      return new Constant(both);
    }

    @Override
    public void run(Run run) {
      run.out.copy(bytes, 0, bytes.length);
    }
  }

  /** Joins neighbouring copies and neighbouring constants. */
  static Step[] merged(List<Step> steps) {
    List<Step> merged = new ArrayList<>();
    for (Step step : steps) {
      int last = merged.size() - 1;
      Step previous = last < 0 ? null : merged.get(last);
      if (previous instanceof Constant first && step instanceof Constant second) {
        merged.set(last, first.followedBy(second));
      } else if (previous instanceof Copy first
          && step instanceof Copy second
          && first.endSlot == second.startSlot
          && first.endOffset == second.startOffset) {
        merged.set(
            last, new Copy(first.startSlot, first.startOffset, second.endSlot, second.endOffset));
      } else {
        merged.add(step);
      }
    }
    return merged.toArray(Step[]::new);
  }

  static void runAll(Step[] steps, Run run) {
    for (Step step : steps) {
      // Most steps are of these two kinds, and a call through the interface costs more than they
      // do.
      if (step instanceof Copy copy) {
        copy.run(run);
      } else if (step instanceof Constant constant) {
        constant.run(run);
      } else {
        step.run(run);
      }
    }
  }
}
