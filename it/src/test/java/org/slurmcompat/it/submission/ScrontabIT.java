package org.slurmcompat.it.submission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.BOB;

import java.util.List;
import java.util.Map;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Shell;

/** Debian has no scrontab before 24.11, so the jobs are judged by the cluster's own scontrol. */
class ScrontabIT {
  private static final String TABLE =
      """
      #SCRON --job-name=leap --time=17 --cpus-per-task=2 --gres=gpu:t4:1 --partition=short
      5,35 4 29 2 * /bin/echo leap day
      #SCRON --job-name=second --mem=345 --comment=note
      */20 1-3 29 2 * /bin/true""";

  @EachPair(translatedOnly = true, clients = "23.02..", controllers = "20.11..")
  void installsListsAndRemovesATable(Pair pair) {
    String install = "echo %s | scrontab -; scrontab -l".formatted(Shell.quote(TABLE));
    assertThat(pair.foreign().output(BOB, install)).isEqualTo(TABLE);

    Map<String, String> ids =
        new Cases(List.of("leap", "second")).run(pair.own(), BOB, "squeue -h -o %i -u bob -n %s");
    Map<String, String> jobs = HeldJobs.show(pair.cluster(), HeldJobs.ids(ids));
    assertThat(jobs.get("leap"))
        .contains("UserId=bob", "TimeLimit=00:17:00", "CPUs/Task=2", "gpu:t4:1", "Partition=short")
        .contains("-02-29T04:05:00", "CrontabSpec=\"5,35 4 29 2 *\"");
    assertThat(jobs.get("second"))
        .contains("MinMemoryNode=345M", "Comment=note", "-02-29T01:00:00");

    assertThat(pair.foreign().run(BOB, "scrontab -r; scrontab -l").out())
        .contains("no crontab for bob");
    pair.own().await(BOB, "squeue -h -u bob -n leap,second", "");
  }
}
