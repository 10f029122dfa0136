package org.slurmcompat.it.sweep;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Short lines with each two of the options that shape a job. The grammar brings two rare options
 * together once in thousands of lines, and then often beside a third that Slurm rejects.
 */
final class Combinations {
  /** Each takes a size and two options. */
  private static final List<String> FORMS =
      List.of(
          "srun%s %s %s probe task",
          "salloc%s %s %s srun probe task",
          "sbatch%s %s %s --wrap '/opt/cluster/bin/srun probe task'");

  private static final List<String> SIZES =
      List.of("", " -n2", " -n3", " -N2", " -n4 -N2", " -n6 -N3");

  private static final List<String> STEP_SIZES = List.of("", "", " -n1", " -n2", " -N1");

  private Combinations() {}

  /** Two options for one job. The seed picks the size of each job, and the order of the lines. */
  static List<Line> ofJobs(long seed) {
    List<List<String>> groups = jobOptions();
    Random random = new Random(seed);
    List<String> texts = new ArrayList<>();
    for (int group = 0; group < groups.size(); group++) {
      List<String> later = groups.stream().skip(group + 1L).flatMap(List::stream).toList();
      for (String first : groups.get(group)) {
        for (String second : later) {
          for (String form : FORMS) {
            texts.add(form.formatted(pick(SIZES, random), first, second));
          }
        }
      }
    }
    return shuffled(texts, seed, random);
  }

  /** One option for a job, and one for a step in it. */
  static List<Line> ofSteps(long seed, boolean isBatch) {
    String form =
        isBatch ? "sbatch%s %s --wrap 'srun%s %s probe task'" : "salloc%s %s srun%s %s probe task";
    List<String> stepOptions = DataFile.lines("step-options.txt");
    Random random = new Random(seed);
    List<String> texts = new ArrayList<>();
    for (String ofJob : jobOptions().stream().flatMap(List::stream).toList()) {
      for (String ofStep : stepOptions) {
        texts.add(form.formatted(pick(SIZES, random), ofJob, pick(STEP_SIZES, random), ofStep));
      }
    }
    return shuffled(texts, seed, random);
  }

  /** In groups of alternatives. */
  private static List<List<String>> jobOptions() {
    return DataFile.lines("combinations.txt").stream()
        .map(line -> List.of(line.split(" \\| ", -1)))
        .toList();
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<Line> shuffled(List<String> texts, long seed, Random random) {
    Collections.shuffle(texts, random);
    return IntStream.range(0, texts.size())
        .mapToObj(i -> Line.of("seed %s, combination %s".formatted(seed, i + 1), texts.get(i)))
        .toList();
  }
}
