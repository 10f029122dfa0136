package org.slurmcompat.cli;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.recording.Listing;
import org.slurmcompat.codecs.recording.Recording;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "decode",
    description = "Prints a recording field by field. Exits with 1 if a message cannot be decoded.")
final class DecodeCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "FILE", description = "A file that compat record wrote.")
  private Path file;

  @Override
  public Integer call() throws IOException {
    // Picocli's own writer flushes after each line.
    PrintWriter out = new PrintWriter(new BufferedWriter(spec.commandLine().getOut()));
    return Listing.print(Recording.read(file), Layouts.shipped(), out) ? 0 : 1;
  }
}
