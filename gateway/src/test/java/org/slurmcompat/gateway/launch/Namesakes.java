package org.slurmcompat.gateway.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Shells that wait under another program's name. */
final class Namesakes implements AutoCloseable {
  private final List<Process> started = new ArrayList<>();

  /** The id of a process that goes by this name, and has the argument as its last word. */
  long start(String name, String argument) throws IOException {
    Process process =
        new ProcessBuilder(
                "bash", "-c", "exec -a \"$0\" bash -c 'echo; read' \"$1\"", name, argument)
            .start();
    started.add(process);
    assertThat(process.getInputStream().read()).isEqualTo('\n');
    return process.pid();
  }

  @Override
  public void close() {
    started.forEach(Process::destroyForcibly);
  }
}
