package org.slurmcompat.gateway.personal;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The start of a personal gateway as a process of its own. Closing it ends one that nobody awaited.
 */
final class GatewayStart implements AutoCloseable {
  private static final Duration LONGEST_START = Duration.ofMinutes(2);

  /**
   * Java takes 300 ms to exit while it has a child, so the child is one that can be ended. SIGKILL
   * leaves the gateway running, and SIGTERM takes it along.
   */
  private static final String WAITER = "trap 'kill -s KILL $! -$!' TERM; setsid \"$@\" & wait $!";

  private final Slot slot;
  private final Process waiter;

  GatewayStart(Product product, Slot slot, Path site) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "sh",
                "-c",
                WAITER,
                "sh",
                product.libexec("personal").toString(),
                "--slurm-conf",
                site.toString()));
    if (RunFiles.isOfJob(requireNonNull(slot.path().getParent()))) {
      command.addAll(List.of("--task", Long.toString(task().pid())));
    }
    this.slot = slot;
    this.waiter =
        new ProcessBuilder(command)
            .directory(slot.path().toFile())
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true)
            .redirectOutput(slot.log().toFile())
            .start();
  }

  /** Returns when it serves. */
  Slot.Running await() throws IOException, InterruptedException {
    long end = System.nanoTime() + LONGEST_START.toNanos();
    while (true) {
      boolean hasEnded = !waiter.isAlive();
      Optional<Slot.Running> running = slot.running();
      if (running.isPresent()) {
        waiter.destroyForcibly().waitFor();
        return running.get();
      }
      // Another command may have started one in the same moment.
      if ((hasEnded && !slot.isTaken()) || System.nanoTime() - end > 0) {
        List<String> log = Files.readAllLines(slot.log());
        throw new IOException(
            "the personal gateway did not start: %s (see %s)"
                .formatted(
                    log.isEmpty()
                        ? "it said nothing"
                        : log.get(log.size() - 1).replaceFirst("^compat: ", ""),
                    slot.log()));
      }
      Thread.sleep(5);
    }
  }

  @Override
  public void close() {
    waiter.destroy();
    waiter.onExit().join();
  }

  /** The process that the node started for the job, which is the first one that is the user's. */
  private static ProcessHandle task() {
    ProcessHandle task = ProcessHandle.current();
    for (Optional<ProcessHandle> parent = task.parent();
        parent.isPresent()
            && Slot.isOwnProcess(Long.toString(parent.get().pid()))
            && !isStepDaemon(parent.get());
        parent = task.parent()) {
      task = parent.get();
    }
    return task;
  }

  private static boolean isStepDaemon(ProcessHandle process) {
    return process.info().command().filter(command -> command.endsWith("/slurmstepd")).isPresent();
  }
}
