package org.slurmcompat.it.abi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.slurmcompat.cli.Compat;
import org.slurmcompat.it.lab.Result;

/** A directory in which a test builds files with the machine's tools, and runs compat on them. */
record Workshop(Path directory) {
  /**
   * Compiles the C source on standard input: {@code lib FILE FLAG...}, {@code program FILE ...}.
   */
  private static final String FUNCTIONS =
      """
      program() { mkdir -p "$(dirname "$1")"; gcc -o "$1" -x c - -x none -Wl,--no-as-needed "${@:2}"; }
      lib() { program "$1" -shared -fPIC -Wl,-soname,"$(basename "$1")" "${@:2}"; }
      """;

  String path(String name) {
    return directory.resolve(name).toString();
  }

  void write(String name, String text) throws IOException {
    Files.createDirectories(directory.resolve(name).getParent());
    Files.writeString(directory.resolve(name), text);
  }

  /** Runs a Bash script; what it writes to either stream is in {@code out}. */
  Result run(String script) throws Exception {
    Process bash =
        new ProcessBuilder("bash", "-euo", "pipefail", "-c", FUNCTIONS + script)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .start();
    bash.getOutputStream().close();
    String out = new String(bash.getInputStream().readAllBytes(), UTF_8);
    return new Result(bash.waitFor(), out, "");
  }

  /** Runs a script that must succeed. */
  String sh(String script) throws Exception {
    Result result = run(script);
    assertThat(result.exit()).as(result.out()).isZero();
    return result.out();
  }

  /** Runs compat with these words, in which {@code ./} stands for the directory. */
  Result compat(String words) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] arguments =
        Arrays.stream(words.split(" ", -1))
            .map(word -> word.startsWith("./") ? directory + word.substring(1) : word)
            .toArray(String[]::new);
    int exit =
        Compat.commandLine()
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(err))
            .execute(arguments);
    return new Result(exit, local(out), local(err));
  }

  Outcome check(String words) throws IOException {
    return Outcome.of(compat(words + " --format json"));
  }

  /** The message of a command that must end with "could not check". */
  String refusal(String words) {
    Result result = compat(words);
    assertThat(result.exit()).as(result.toString()).isEqualTo(2);
    assertThat(result.err()).doesNotContain("\tat ");
    return result.err();
  }

  private String local(StringWriter text) {
    return text.toString().replace(directory + "/", "");
  }
}
