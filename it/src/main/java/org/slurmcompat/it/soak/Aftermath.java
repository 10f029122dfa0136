package org.slurmcompat.it.soak;

import static org.slurmcompat.it.lab.User.ROOT;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slurmcompat.it.lab.Shell;

/** What the cluster holds when the work is over, as its own client and the gateway's log tell. */
record Aftermath(
    List<Job> jobs, List<Run> runs, Set<String> accounts, Set<Long> releasedByTheGateway) {
  /** The controller's record. A job that has not ended has the end {@link Instant#MAX}. */
  record Job(String name, long id, String state, Instant end) {}

  /** A job's own note that it ran. */
  record Run(String name, long jobId) {}

  private static final Set<String> UNFINISHED =
      Set.of("PENDING", "CONFIGURING", "RUNNING", "COMPLETING");

  private static final Pattern RELEASE = Pattern.compile("released job (\\d+)");

  static Aftermath read(Shell own, String gatewayLog) {
    return new Aftermath(
        words(own, "SLURM_TIME_FORMAT=%s squeue -ah -t all -o '%j %i %T %e'").stream()
            .map(Aftermath::job)
            .toList(),
        words(own, "cat " + Work.RUNS).stream()
            .map(line -> new Run(line.get(0), Long.parseLong(line.get(1))))
            .toList(),
        Set.copyOf(own.output(ROOT, "sacctmgr -nP show account format=account").lines().toList()),
        RELEASE
            .matcher(gatewayLog)
            .results()
            .map(found -> Long.valueOf(found.group(1)))
            .collect(Collectors.toSet()));
  }

  List<Job> jobsNamed(String name) {
    return jobs.stream().filter(job -> job.name.equals(name)).toList();
  }

  /** The job's id for each time that a job of this name ran. */
  List<Long> runsOf(String name) {
    return runs.stream().filter(run -> run.name.equals(name)).map(Run::jobId).toList();
  }

  boolean anotherJobRanWithTheIdOf(Job job) {
    return runs.stream().anyMatch(run -> run.jobId == job.id && !run.name.equals(job.name));
  }

  private static Job job(List<String> line) {
    String state = line.get(2);
    Instant end =
        UNFINISHED.contains(state)
            ? Instant.MAX
            : Instant.ofEpochSecond(Long.parseLong(line.get(3)));
    return new Job(line.get(0), Long.parseLong(line.get(1)), state, end);
  }

  private static List<List<String>> words(Shell own, String script) {
    Pattern space = Pattern.compile(" ");
    return own.output(ROOT, script)
        .lines()
        .map(line -> space.splitAsStream(line).toList())
        .toList();
  }
}
