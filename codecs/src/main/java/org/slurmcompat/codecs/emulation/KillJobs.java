package org.slurmcompat.codecs.emulation;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * Answers {@code scancel --ctld} by listing the jobs, filtering them and signalling each. The
 * controller still decides, job by job, whether the caller may.
 */
public final class KillJobs implements Emulation {
  private static final long VERBOSE = 0x800;
  private static final long CANCEL = 9;

  @Override
  public Message answer(Struct request, Upstream controller) {
    Release client = controller.clientRelease();
    if (request.text("admin_comment") != null) {
      throw Refusal.lacking(
          "--admin-comment",
          client,
          controller.controllerVersion().release(),
          release -> release.isAtLeast(Release.V25_11));
    }
    KillFilter filter = new KillFilter(request);
    List<JobSelector> named =
        request.list("job_ids").stream().map(id -> JobSelector.parse(String.valueOf(id))).toList();
    if (named.isEmpty() && filter.isEmpty()) {
      return ErrorNames.reply("ESLURM_SIGNAL_JOBS_INVALID", client);
    }
    JobListing listing =
        named.isEmpty() && request.text("user_name") != null
            ? JobListing.ofUser(request.number("user_id"), controller)
            : JobListing.covering(named, controller);
    if (listing.failure().isPresent()) {
      return listing.failure().get();
    }
    long flags = request.number("flags");
    KillResults results = new KillResults(client, (flags & VERBOSE) != 0);
    List<KillTarget> targets =
        named.isEmpty() ? matching(listing, filter) : matching(listing, filter, named, results);
    long signal = request.number("signal");
    Set<Long> whole = filter.isEmpty() && signal == CANCEL ? wholeJobs(named) : Set.of();
    new KillSender(controller, signal, flags & ~VERBOSE, whole).signal(targets, results);
    return results.toReply();
  }

  private static Set<Long> wholeJobs(List<JobSelector> named) {
    return named.stream()
        .filter(selector -> selector.tasks() == null)
        .map(JobSelector::jobId)
        .collect(Collectors.toSet());
  }

  private static List<KillTarget> matching(JobListing listing, KillFilter filter) {
    return listing.all().stream()
        .filter(job -> !job.hasEnded() && filter.unmetBy(job).isEmpty())
        .map(job -> new KillTarget(job, null))
        .toList();
  }

  /** A job that was named and is left alone gets a result that says why. */
  private static List<KillTarget> matching(
      JobListing listing, KillFilter filter, List<JobSelector> named, KillResults results) {
    Map<Long, KillTarget> targets = new LinkedHashMap<>();
    for (JobSelector selector : named) {
      List<ListedJob> jobs = listing.selectedBy(selector);
      if (jobs.isEmpty()) {
        results.add(KillTarget.id(selector), "ESLURM_INVALID_JOB_ID");
      }
      for (ListedJob job : jobs) {
        KillTarget record = new KillTarget(job, null);
        Optional<String> unmet = filter.unmetBy(job);
        if (job.hasEnded()) {
          results.add(record.id(), "ESLURM_ALREADY_DONE");
        } else if (unmet.isPresent()) {
          results.addMismatch(record.id(), unmet.get());
        } else {
          targets.merge(job.id(), KillTarget.of(job, selector), KillTarget::plus);
        }
      }
    }
    return List.copyOf(targets.values());
  }
}
