package org.slurmcompat.it.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Every benchmark that has a target, in one table. */
public final class TargetsBenchmark {
  private TargetsBenchmark() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    List<Figure> figures = new ArrayList<>();
    System.err.println("Measuring squeue");
    figures.addAll(SqueueBenchmark.figures());
    System.err.println("Measuring sbatch");
    figures.addAll(SbatchBenchmark.figures());
    System.err.println("Measuring sacct");
    figures.addAll(SacctBenchmark.figures(SacctBenchmark.JOBS, false));
    System.err.println("Measuring the wrappers");
    figures.addAll(WrapBenchmark.figures());
    System.err.println("Measuring compat abi diff");
    figures.add(AbiBenchmark.withoutDebugData());
    Figure.print(figures);
  }
}
