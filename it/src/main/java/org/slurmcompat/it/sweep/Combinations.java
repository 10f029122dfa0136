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

  private Combinations() {}

  /** The seed picks the size of each job, and the order of the lines. */
  static List<Line> lines(long seed) {
    List<List<String>> groups =
        DataFile.lines("combinations.txt").stream()
            .map(line -> List.of(line.split(" \\| ", -1)))
            .toList();
    Random random = new Random(seed);
    List<String> texts = new ArrayList<>();
    for (int group = 0; group < groups.size(); group++) {
      List<String> later = groups.stream().skip(group + 1L).flatMap(List::stream).toList();
      for (String first : groups.get(group)) {
        for (String second : later) {
          for (String form : FORMS) {
            texts.add(form.formatted(SIZES.get(random.nextInt(SIZES.size())), first, second));
          }
        }
      }
    }
    Collections.shuffle(texts, random);
    return IntStream.range(0, texts.size())
        .mapToObj(i -> Line.of("seed %s, combination %s".formatted(seed, i + 1), texts.get(i)))
        .toList();
  }
}
