package org.slurmcompat.it.bench;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.slurmcompat.it.lab.DebianPackages;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.it.lab.Suite;

/**
 * Times {@code compat abi diff} beside abidiff, whole commands in turn: on Debian's libslurmfull.so
 * of 22.05 and 24.11, which has no debug data, and on each pair of libraries in the arguments.
 */
public final class AbiBenchmark {
  private static final int TURNS = 21;

  private AbiBenchmark() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    if (arguments.length % 2 != 0) {
      System.err.println("Usage: it/bench abi [OLD NEW]...");
      System.exit(2);
    }
    List<Figure> figures = new ArrayList<>(List.of(withoutDebugData()));
    for (int i = 0; i < arguments.length; i += 2) {
      figures.add(compare("of " + arguments[i + 1], arguments[i], arguments[i + 1]));
    }
    Figure.print(figures);
  }

  static Figure withoutDebugData() throws IOException, InterruptedException {
    return compare(
        "without debug data",
        DebianPackages.of(Suite.BOOKWORM).library("libslurmfull.so").toString(),
        DebianPackages.of(Suite.TRIXIE).library("libslurmfull.so").toString());
  }

  private static Figure compare(String name, String old, String current)
      throws IOException, InterruptedException {
    String compat = Lab.root().resolve(Lab.product()).resolve("bin/compat").toString();
    double[] ours = new double[TURNS];
    double[] theirs = new double[TURNS];
    for (int turn = 0; turn < TURNS; turn++) {
      ours[turn] = seconds(2, compat, "abi", "diff", old, current);
      theirs[turn] = seconds(3, "abidiff", old, current);
    }
    Arrays.sort(ours);
    Arrays.sort(theirs);
    return new Figure(
        "`compat abi diff` " + name,
        String.format(Locale.ROOT, "`abidiff`, %.0f ms", theirs[TURNS / 2] * 1e3),
        Map.of(),
        ours[TURNS / 2] / theirs[TURNS / 2],
        Figure.Target.atMost(1.5),
        "");
  }

  /** {@code failureBits} are those of the exit code that mean no comparison was made. */
  private static double seconds(int failureBits, String... command)
      throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.INHERIT);
    long start = System.nanoTime();
    if ((builder.start().waitFor() & failureBits) != 0) {
      throw new IOException(String.join(" ", command) + " failed");
    }
    return (System.nanoTime() - start) / 1e9;
  }
}
