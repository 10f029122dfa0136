package org.slurmcompat.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.abi.diff.AbiReader;
import org.slurmcompat.abi.model.Abi;
import org.slurmcompat.abi.model.Baseline;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "dump",
    description =
        "Stores a library's interface as a baseline, which 'abi diff' takes in its place.")
final class AbiDumpCommand implements Callable<Integer> {
  @Spec private CommandSpec command;

  @Parameters(paramLabel = "LIBRARY", description = "A shared library.")
  private Path library;

  @Option(
      names = "--debug-dir",
      paramLabel = "DIR",
      description = "Look for separate debug data here too.")
  private List<Path> debugDirectories = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write to FILE instead of standard output.")
  private @Nullable Path output;

  @Override
  public Integer call() throws IOException {
    Abi abi = AbiReader.read(library, debugDirectories);
    if (!abi.hasTypes()) {
      command
          .commandLine()
          .getErr()
          .println("compat: " + library + " has no debug data; the baseline holds symbols only");
    }
    if (output == null) {
      PrintWriter out = command.commandLine().getOut();
      out.print(Baseline.write(abi));
      out.flush();
    } else if (Files.exists(output) && Files.isSameFile(output, library)) {
      throw new IllegalArgumentException("--output would overwrite " + library);
    } else {
      Files.writeString(output, Baseline.write(abi));
    }
    return 0;
  }
}
