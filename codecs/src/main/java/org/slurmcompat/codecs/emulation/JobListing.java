package org.slurmcompat.codecs.emulation;

import static org.slurmcompat.codecs.meaning.ShowFlags.SHOW_ALL;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;

/** The jobs that the caller may see, fetched with the cheapest request that covers the question. */
final class JobListing {
  /** Beyond this many ids, one listing of all jobs is cheaper than a request for each. */
  private static final int MAX_SINGLE_REQUESTS = 16;

  private final List<ListedJob> jobs = new ArrayList<>();
  private final Map<Long, List<ListedJob>> byAnyId = new HashMap<>();
  private final Set<Long> ids = new HashSet<>();
  private @Nullable Message failure;

  private JobListing() {}

  /** At least the selected jobs, or all if there is no selector. */
  static JobListing covering(List<JobSelector> selectors, Upstream controller) {
    List<Long> wanted = selectors.stream().map(JobSelector::jobId).distinct().toList();
    JobListing listing = new JobListing();
    if (wanted.isEmpty() || wanted.size() > MAX_SINGLE_REQUESTS) {
      listing.fetch("REQUEST_JOB_INFO", new Struct().set("job_ids", null), controller);
    } else {
      for (long id : wanted) {
        listing.fetch("REQUEST_JOB_INFO_SINGLE", new Struct().set("job_id", id), controller);
      }
    }
    return listing;
  }

  static JobListing ofUser(long uid, Upstream controller) {
    JobListing listing = new JobListing();
    listing.fetch("REQUEST_JOB_USER_INFO", new Struct().set("user_id", uid), controller);
    return listing;
  }

  private void fetch(String type, Struct request, Upstream controller) {
    if (failure != null) {
      return;
    }
    Message reply =
        controller.ask(new Message(type, request.set("show_flags", SHOW_ALL)), JobSummaries::read);
    if (reply.type().equals(JobSummaries.LISTING)) {
      reply.body().structs("jobs").stream().map(ListedJob::new).forEach(this::add);
    } else if (!ErrorNames.of(reply, controller.clientRelease()).equals("ESLURM_INVALID_JOB_ID")) {
      failure = reply;
    }
  }

  private void add(ListedJob job) {
    if (ids.add(job.id())) {
      jobs.add(job);
      LongStream.of(job.id(), job.arrayId(), job.hetJobId())
          .distinct()
          .filter(id -> id != 0)
          .forEach(id -> byAnyId.computeIfAbsent(id, unused -> new ArrayList<>()).add(job));
    }
  }

  /** The controller's reply, if it would not list the jobs. */
  Optional<Message> failure() {
    return Optional.ofNullable(failure);
  }

  List<ListedJob> all() {
    return jobs;
  }

  List<ListedJob> selectedBy(JobSelector selector) {
    return byAnyId.getOrDefault(selector.jobId(), List.of()).stream()
        .filter(selector::selects)
        .toList();
  }
}
