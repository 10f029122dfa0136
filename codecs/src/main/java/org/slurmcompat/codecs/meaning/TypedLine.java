package org.slurmcompat.codecs.meaning;

import java.util.List;
import java.util.function.Function;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.script.SrunOptions;

/**
 * The command line of a step. Only from 21.08 does the request have it, and nothing else in it
 * tells a count that was typed from one that srun made.
 */
public final class TypedLine {
  private TypedLine() {}

  /** Whether the client's requests lack it, and a rule for this controller reads it. */
  public static boolean isMissed(Release client, Release controller) {
    return client.isBefore(Release.V21_08) && controller.isAtLeast(Release.V22_05);
  }

  /** The options in a request of srun's, for a job or a step. It has none without a line. */
  static SrunOptions options(Struct request) {
    return SrunOptions.in(request.text("submit_line"), request.text("name"));
  }

  /** The same for a request under translation. */
  static Function<Row, SrunOptions> options(Crossing crossing) {
    SourceField line = crossing.read("submit_line");
    SourceField name = crossing.read("name");
    return row -> SrunOptions.in(row.text(line), row.text(name));
  }

  /** Whether the line is known, and has no option that leaves threads idle. */
  static boolean usesAllThreads(Struct step) {
    return step.text("submit_line") != null
        && !options(step)
            .hasAny("--threads-per-core", "--hint", "--ntasks-per-core", "--extra-node-info");
  }

  /** Adds it to a step request of the client's release, so that it reaches no controller. */
  public static void restore(Struct step, List<String> words) {
    step.set("submit_line", String.join(" ", words));
  }
}
