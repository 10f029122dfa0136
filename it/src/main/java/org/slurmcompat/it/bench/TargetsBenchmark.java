package org.slurmcompat.it.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Every benchmark that has a target, in one table. */
public final class TargetsBenchmark {
  private TargetsBenchmark() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    List<Figure> figures = new ArrayList<>();
    figures.addAll(SqueueBenchmark.figures());
    figures.addAll(SbatchBenchmark.figures());
    figures.addAll(SacctBenchmark.figures(SacctBenchmark.JOBS, false));
    figures.addAll(WrapBenchmark.figures());
    figures.add(AbiBenchmark.withoutDebugData());
    Figure.print(figures);
  }
}
