package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.codecs.meaning.JobCrossing.NO_VAL;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.plan.Plans;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class ImpliedTasksTest {
  private static Struct batch(String... environment) {
    return JobCrossing.newJob()
        .set("submit_line", "sbatch")
        .set("script", "#!/bin/sh")
        .set(
            "environment",
            Stream.concat(Stream.of("SLURM_SUBMIT_DIR=/"), Stream.of(environment)).toList());
  }

  private static Struct range(String nodeList) {
    return batch().set("min_nodes", 1).set("max_nodes", 2).set("req_nodes", nodeList);
  }

  private static long tasks(Struct job) {
    return JobCrossing.cross("24.11", "20.11", job).number("num_tasks");
  }

  private static String exported(String controller, Struct job) {
    return new Variables(JobCrossing.cross("24.11", controller, job).get("environment"))
        .get("SLURM_NTASKS");
  }

  @Test
  void aRangeThatTheListFillsIsAFixedNumberOfNodes() {
    assertThat(tasks(range("n[1-2]").set("ntasks_per_node", 3))).isEqualTo(6);
    assertThat(tasks(range("n1,n2").set("sockets_per_node", 2).set("threads_per_core", 2)))
        .isEqualTo(8);
    assertThat(tasks(range("n1,n2"))).isEqualTo(NO_VAL);
    assertThat(tasks(range("n1,n1").set("ntasks_per_node", 3))).isEqualTo(NO_VAL);
  }

  @Test
  void theCountReplacesThatOfTheJobFromWhichSbatchRan() {
    assertThat(exported("22.05", batch("SLURM_NTASKS=9").set("ntasks_per_node", 2))).isEqualTo("2");
  }

  @Test
  void noOtherJobGetsTheVariable() {
    assertThat(exported("23.02", batch().set("ntasks_per_node", 2))).isNull();
    assertThat(exported("22.05", batch())).isNull();
  }

  @Test
  void theFirstComponentHasTheCountsOfAll() {
    String type = "REQUEST_SUBMIT_BATCH_HET_JOB";
    Struct first = batch("SLURM_NTASKS_PACK_GROUP_0=3").set("num_tasks", 3);
    Struct second = batch().set("ntasks_per_node", 2).set("min_nodes", 2);
    Message asked = new Message(type, new Struct().set("components", List.of(first, second)));
    byte[] sent =
        Plans.of(type, Direction.request(Release.V24_11, Release.V22_05))
            .translate(asked.encode(Release.V24_11), JobCrossing.ALICE)
            .toByteArray();

    assertThat(Message.decode(type, Release.V22_05, sent).components().get(0).list("environment"))
        .map(String::valueOf)
        .filteredOn(variable -> variable.startsWith("SLURM_NTASKS"))
        .containsExactlyInAnyOrder(
            "SLURM_NTASKS_PACK_GROUP_0=3",
            "SLURM_NTASKS_PACK_GROUP_1=4",
            "SLURM_NTASKS_HET_GROUP_1=4");
  }

  @Test
  void sallocAsksForTheTasksAndCpusOfTheFewestNodesOfARange() {
    Struct job =
        JobCrossing.newJob()
            .set("submit_line", "salloc")
            .set("min_nodes", 1)
            .set("max_nodes", 2)
            .set("ntasks_per_node", 2)
            .set("cpus_per_task", 3)
            .set("min_cpus", 3);
    assertThat(tasks(job)).isEqualTo(2);
    assertThat(JobCrossing.cross("24.11", "22.05", job).number("min_cpus")).isEqualTo(6);
    assertThat(tasks(job.set("max_nodes", 3)))
        .as("a count that would cap the range")
        .isEqualTo(NO_VAL);
  }
}
