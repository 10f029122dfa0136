package org.slurmcompat.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** How one run of compat, in this process, ended. */
record Outcome(int exit, String out, String err) {
  /** Runs words that hold no space, then further arguments as they are. */
  static Outcome of(String words, Object... more) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] arguments =
        Stream.concat(Stream.of(words.split(" ")), Stream.of(more).map(String::valueOf))
            .toArray(String[]::new);
    int exit =
        Compat.commandLine()
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err, true))
            .execute(arguments);
    return new Outcome(exit, out.toString(), err.toString());
  }

  JsonNode json() throws IOException {
    return new ObjectMapper().readTree(out);
  }
}
