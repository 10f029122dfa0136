package org.slurmcompat.it.submission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ROOT;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.slurmcompat.it.lab.Cluster;

/** Jobs as the controller holds them, read by the cluster's own client. */
final class HeldJobs {
  /** What differs between any two submissions. */
  private static final Pattern INCIDENTAL =
      Pattern.compile(
          "\\b(JobId|ArrayJobId|(Pack|Het)JobId(Set)?|(Original)?SLUID|SubmitTime|LastSchedEval|AllocNode:Sid)=\\S+"
              + "|SubmitLine=.*|slurm-\\d+|Scheduler=\\S+|AccrueTime=\\S+");

  private HeldJobs() {}

  /** Takes the id that each case printed last. */
  static Map<String, String> ids(Map<String, String> outputs) {
    outputs.forEach((line, output) -> assertThat(output).as(line).matches("(?s)(.*\n)?\\d+"));
    Map<String, String> ids = new LinkedHashMap<>(outputs);
    ids.replaceAll((line, output) -> output.substring(output.lastIndexOf('\n') + 1));
    return ids;
  }

  /** Each job's record, and under a key of their own the WCKeys, which the records leave out. */
  static Map<String, String> show(Cluster cluster, Map<String, String> ids) {
    Map<String, String> shown =
        new Cases(List.copyOf(ids.keySet()))
            .run(cluster.own(), ROOT, line -> "scontrol -d show job " + ids.get(line));
    shown.forEach((line, job) -> assertThat(job).as(line).contains("JobState=PENDING"));
    shown.replaceAll((line, job) -> INCIDENTAL.matcher(job).replaceAll(""));
    shown.put(
        "WCKeys",
        cluster
            .own()
            .output(ROOT, "squeue -h -o %w -j " + String.join(",", ids.values()) + " | sort"));
    return shown;
  }
}
