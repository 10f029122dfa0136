package org.slurmcompat.codecs.emulation;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** What {@code scancel --ctld} is told: every failure, and with {@code -v} every success. */
final class KillResults {
  /** scancel prints the controller's words for a code, and scripts match them. */
  private static final Map<String, String> TEXTS =
      Map.of(
          "ESLURM_ACCESS_DENIED", "Access/permission denied",
          "ESLURM_ALREADY_DONE", "Job/step already completing or completed",
          "ESLURM_CANNOT_CANCEL_CRON_JOB", "Cannot cancel scrontab jobs without --cron flag.",
          "ESLURM_INVALID_JOB_ID", "Invalid job id specified",
          "ESLURM_JOB_PENDING", "Job is pending execution",
          "ESLURM_NOT_WHOLE_HET_JOB",
              "Operation not permitted on individual component of heterogeneous job",
          "ESLURM_TRANSITION_STATE_NO_UPDATE", "Job can not be altered now, try again later");

  private final Release client;
  private final boolean verbose;
  private final List<Struct> results = new ArrayList<>();

  KillResults(Release client, boolean verbose) {
    this.client = client;
    this.verbose = verbose;
  }

  void add(Struct id, String code) {
    if (!code.equals(ErrorNames.SUCCESS)) {
      add(id, code, TEXTS.getOrDefault(code, code));
    } else if (verbose) {
      add(id, code, null);
    }
  }

  void addMismatch(Struct id, String complaint) {
    add(id, "ESLURM_JOB_SIGNAL_FAILED", complaint + ": Cannot signal job");
  }

  private void add(Struct id, String code, @Nullable String text) {
    results.add(id.set("error_code", ErrorNames.number(code, client)).set("message", text));
  }

  Message toReply() {
    return new Message("RESPONSE_KILL_JOBS", new Struct().set("results", results));
  }
}
