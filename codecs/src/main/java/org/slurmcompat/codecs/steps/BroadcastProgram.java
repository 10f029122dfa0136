package org.slurmcompat.codecs.steps;

import java.util.ArrayList;
import java.util.List;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * The name under which {@code srun --bcast} copies its program into a directory. Up to 20.02 srun
 * makes it from the step's id, and from 20.11 the node does, for the copy and again for the launch.
 */
public final class BroadcastProgram {
  private static final String STEP = "step_id";
  private static final long LAST_STEP = 0xfffffffaL;

  private BroadcastProgram() {}

  public static boolean isUnnamed(Release client, Release node) {
    return client.isAtLeast(Release.V20_11) && node.isBefore(Release.V20_11);
  }

  /** An old controller's credential lacks the step, so the envelope carries it to each block. */
  public static void noteStep(Struct request, Struct envelope) {
    envelope.set(STEP, request.number(STEP));
  }

  public static void nameCopy(Struct block, Struct envelope) {
    if (block.get("file_name") instanceof String path && envelope.number(STEP) <= LAST_STEP) {
      block.set("file_name", named(path, envelope));
    }
  }

  public static void nameCommand(Struct launch) {
    List<Object> words = new ArrayList<>(launch.list("argv"));
    if (!words.isEmpty() && words.get(0) instanceof String path) {
      words.set(0, named(path, launch));
      launch.set("argv", words);
    }
  }

  private static String named(String path, Struct step) {
    return path.endsWith("/")
        ? "%sslurm_bcast_%d.%d".formatted(path, step.number("job_id"), step.number(STEP))
        : path;
  }
}
