package org.slurmcompat.codecs.emulation;

import java.util.List;
import java.util.stream.Stream;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;

/** Answers {@code squeue --only-job-state} from a job listing. */
public final class JobStates implements Emulation {
  @Override
  public Message answer(Struct request, Upstream controller) {
    List<JobSelector> selectors =
        request.structs("jobs").stream()
            .map(
                job ->
                    JobSelector.of(
                        job.number("job_id"),
                        job.number("array_task_id"),
                        job.number("het_job_offset")))
            .toList();
    JobListing listing = JobListing.covering(selectors, controller);
    Stream<ListedJob> jobs =
        selectors.isEmpty()
            ? listing.all().stream()
            : selectors.stream()
                .distinct()
                .flatMap(selector -> listing.selectedBy(selector).stream());
    return listing
        .failure()
        .orElseGet(
            () ->
                new Message(
                    "RESPONSE_JOB_STATE",
                    new Struct().set("jobs", jobs.map(JobStates::entry).toList())));
  }

  private static Struct entry(ListedJob job) {
    return new Struct()
        .set("job_id", job.id())
        .set("array_job_id", job.arrayId())
        .set("array_task_id", job.taskId())
        .set("array_tasks", job.isRestOfArray() ? ArrayTasks.toBitmap(job.tasks()) : null)
        .set("het_job_id", job.hetJobId())
        .set("job_state", job.state());
  }
}
