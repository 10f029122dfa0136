package org.slurmcompat.it.programs;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.slurmcompat.it.lab.Installation;
import org.slurmcompat.it.lab.Result;

/**
 * What one run of a program left behind.
 *
 * @param count how many squares its job was to add
 * @param calls the client's commands that ran, as {@link Program#calls} spells them
 * @param ending the job's user and state, as the cluster's own squeue tells them
 */
public record Outcome(
    Program program,
    Installation client,
    int count,
    Result result,
    Set<String> calls,
    String ending) {
  /** What the program's script reported. */
  static Map<String, String> facts(Result result) {
    return result
        .out()
        .lines()
        .filter(line -> line.matches("[a-z]+=.*"))
        .map(line -> line.split("=", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1], (earlier, later) -> later));
  }

  String fact(String key) {
    return facts(result).getOrDefault(key, "missing");
  }

  /** Empty if its job gave the right result on a node, and the client's commands served it. */
  public List<String> faults() {
    if (result.exit() != 0) {
      return List.of(
          "it ended with %d:%n%s%s".formatted(result.exit(), result.out(), result.err()));
    }
    List<String> faults = new ArrayList<>();
    long sum = (long) count * (count + 1) * (2L * count + 1) / 6;
    expect(faults, "the job's result", fact("sum"), Long.toString(sum));
    expect(faults, "the job's host", fact("host"), "n1", "n2");
    expect(faults, "the version of squeue in the job", fact("client"), client.toString());
    expect(faults, "the state that this squeue saw", fact("state"), "RUNNING");
    // A worker that is told to stop may end before the program cancels its job.
    String cancelled = program.cancelsItsJob() ? "alice CANCELLED" : "alice COMPLETED";
    expect(faults, "the job's user and end", ending, "alice COMPLETED", cancelled);
    if (program.linksLibslurm()) {
      expect(faults, "its libslurm", fact("libslurm"), String.valueOf(client.release().number()));
    }
    List<String> expected = new ArrayList<>(program.calls());
    expected.add("node squeue");
    expected.removeAll(calls);
    expected.forEach(call -> faults.add("it never ran the client's " + call));
    return faults;
  }

  private static void expect(List<String> faults, String what, String actual, String... right) {
    if (!List.of(right).contains(actual)) {
      faults.add("%s is %s, not %s".formatted(what, actual, right[0]));
    }
  }
}
