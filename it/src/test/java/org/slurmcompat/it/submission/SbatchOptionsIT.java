package org.slurmcompat.it.submission;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.ROOT;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Shell;

/** The controller holds the same job, whichever sbatch submitted it. */
class SbatchOptionsIT {
  private static final String JOBS =
      """
      -J plain
      --job-name=names --account=physics --wckey=key1 --comment='two words' --mcs-label=label1 --network=net1
      --chdir=/lab/work --input=in.txt --output=out.txt --error=/lab/err.txt --open-mode=append
      --time=1-02:03 --time-min=47 --begin=2035-01-02T03:04:05 --deadline=2036-06-07T08:09:10 --delay-boot=11
      --partition=short,main --nice=17 --no-requeue --no-kill --kill-on-invalid-dep=yes --wait-all-nodes=1
      --requeue --kill-on-invalid-dep=no --open-mode=truncate --reservation=future
      --mail-type=BEGIN,FAIL,TIME_LIMIT_80,ARRAY_TASKS --mail-user=alice@example.org --signal=B:USR1@73
      --mail-type=ALL --signal=TERM@31
      --nodes=1-2 --ntasks=6 --cpus-per-task=3 --mincpus=5 --mem=1234 --tmp=77 --use-min-nodes
      --nodes=2 --ntasks-per-node=3 --mem-per-cpu=321 --contiguous --spread-job --switches=2@13
      --ntasks-per-node=5
      --nodes=1 --ntasks=4 --ntasks-per-socket=3 --ntasks-per-core=2 --distribution=cyclic:block:fcyclic,NoPack
      --ntasks=2 --sockets-per-node=2 --cores-per-socket=3 --threads-per-core=1 --mem=0
      --extra-node-info=1:4:2 --ntasks=6 --distribution=plane=3
      --hint=nomultithread --overcommit --ntasks=40 --oversubscribe
      --exclusive --core-spec=2 --nodelist=n2 --exclude=n1
      --exclusive=user --thread-spec=3 --nodefile=nodes.txt
      --constraint='fast&big' --batch=big --cluster-constraint=east
      --array=1-19:3%2 --dependency=afterok:$first,afterany:$second
      --array=4,8,15
      --dependency="afternotok:$first?aftercorr:$second"
      --dependency=singleton --licenses=matlab:3,ansys
      --cpu-freq=1200000-2400000:OnDemand --mem-bind=verbose,map_mem:1,0 --profile=energy,task --acctg-freq=task=7
      --export=ALL,A=1 --propagate=CORE --get-user-env --ignore-pbs
      [..23.02,24.05..] --export-file=variables
      --gres=gpu
      --gres=gpu:3 --gres-flags=enforce-binding
      --gres=gpu:t4:1,gpu:a100:2,fpga:2 --gres-flags=disable-binding
      --gres=fpga
      --ntasks=6 --gpus=a100:3 --cpus-per-gpu=2 --mem-per-gpu=555 --gpu-freq=high,memory=low --gpu-bind=closest
      --gpus-per-node=t4:2 --gres=fpga:1 --gpu-bind=map_gpu:1,0
      --gpus-per-socket=1 --sockets-per-node=2 --gpu-bind=mask_gpu:0x1,0x2
      --ntasks=2 --gpus-per-task=2 --cpus-per-task=4
      --ntasks=1 --gpus-per-task=t4:1
      --ntasks=2 --cpus-per-task=3 --gres=gpu:t4:1 : --hold --nodes=2 --mem=432 --job-name=second
      [19.05] --checkpoint=14
      [..23.11] --power=level
      [20.02..] --dependency=after:$first+7
      [20.11..] --gpus=2 --ntasks=6 --ntasks-per-gpu=3 --mail-type=INVALID_DEPEND
      [21.08..] --container=/lab/bundle --ntasks=1 --gpus-per-task=1 --gpu-bind=none
      [22.05..] --prefer=small
      [23.02..] --container=/lab/bundle --container-id=box --extra=note --nodes=1,2
      [24.05..] --ntasks=2 --tres-per-task=gres/fpga=1
      [23.11..] --gres=fpga:1 --tres-bind=gres/fpga:closest --gres-flags=multiple-tasks-per-sharing
      [24.05..] --exclusive=topo --stepmgr
      [24.11..] --oom-kill-step=1
      [25.11..] --resources=matlab:4
      """;

  private static final String AS_ROOT =
      """
      --hold --uid=bob --gid=research --nice=-5 --reboot
      --begin=2035-01-01 --priority=777
      """;

  private static final String OTHER_FORMS =
      """
      sbatch --parsable --hold --wrap='echo wrapped'
      sbatch --parsable --hold <job.sh
      sbatch --hold job.sh | sed 's/^Submitted batch job //'
      """;

  /** Options that no case above can hold, and where they are tested, if they reach a controller. */
  private static final Map<String, String> ELSEWHERE =
      Map.of(
          "the client alone", "--help --usage --version --verbose --quiet",
          "SubmissionIT", "--test-only --wait",
          "PrioritiesIT", "--qos",
          "goes round the gateway", "--clusters",
          "needs a plugin that the lab lacks",
              "--bb --bbf --context --container-type --mem-update --resv-ports --segment --spread-segments --consolidate-segments");

  /** What the controller logs of a request but shows in no listing. */
  private static final Pattern UNLISTED =
      Pattern.compile(
          "\\b(signal|warn_flags|wait_all_nodes|open_mode|acctg_freq|mem_bind|overcommit|mcs_label"
              + "|mail_type|kill_on_node_fail|delay_boot|argv)=\\S+");

  @EachPair(translatedOnly = true)
  void everyOptionGivesTheSameJob(Pair pair) throws IOException {
    Cluster cluster = pair.cluster();
    String anchors = prepare(cluster);
    try {
      Cases.assertAlike(
          submitAll(pair, pair.foreign(), anchors), submitAll(pair, pair.own(), anchors));
    } finally {
      cluster.cancelAllJobs();
      cluster.own().run(ROOT, "scontrol setdebug info; scontrol delete reservation=future");
    }
  }

  @EachPair(translatedOnly = true)
  void noOptionOfBothReleasesIsLeftOut(Pair pair) {
    Set<String> common = optionsIn(pair.foreign().output(ALICE, "sbatch --help"));
    common.retainAll(optionsIn(pair.own().output(ALICE, "sbatch --help")));

    String tried = JOBS + AS_ROOT + OTHER_FORMS + ELSEWHERE.values();
    assertThat(common).hasSizeGreaterThan(80).isSubsetOf(optionsIn(tried));
  }

  private static Set<String> optionsIn(String text) {
    return Pattern.compile("(?<![\\w-])--[a-z][a-z-]+")
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** Returns shell assignments of two jobs to depend on. */
  private static String prepare(Cluster cluster) {
    return cluster
        .own()
        .output(
            ROOT,
            """
            mkdir -p /lab/options && cd /lab/options
            printf '#!/bin/sh\\n#SBATCH --comment=directive\\necho \\303\\251 "$@"\\n' >job.sh
            echo n1 >nodes.txt
            printf 'A=1\\0B=2\\0' >variables
            scontrol create reservation=future start=2034-01-01 duration=60 nodes=n1 users=alice >/dev/null
            scontrol setdebug debug3
            echo "first=$(sbatch --parsable --hold job.sh) second=$(sbatch --parsable --hold job.sh)"
            """);
  }

  private static Map<String, String> submitAll(Pair pair, Shell shell, String anchors)
      throws IOException {
    Path log = pair.cluster().logs().resolve("slurmctld-ctl.log");
    int logged = Files.readString(log, StandardCharsets.ISO_8859_1).length();
    String start = "cd /lab/options; " + anchors + "; ";
    String sbatch = start + "sbatch --parsable --hold %s job.sh 'a b' c";
    Map<String, String> outputs = Cases.knownTo(pair, JOBS).run(shell, ALICE, sbatch);
    outputs.putAll(
        Cases.knownTo(pair, AS_ROOT).run(shell, ROOT, start + "sbatch --parsable %s job.sh"));
    Cases forms = Cases.knownTo(pair, OTHER_FORMS);
    outputs.putAll(forms.run(shell, ALICE, start + "%s"));

    Map<String, String> ids = HeldJobs.ids(outputs);
    Map<String, String> jobs = HeldJobs.show(pair.cluster(), ids);
    forms
        .run(pair.own(), ALICE, line -> "scontrol write batch_script %s -".formatted(ids.get(line)))
        .forEach((line, script) -> jobs.merge(line, "\n" + script, String::concat));
    String unlisted =
        UNLISTED
            .matcher(Files.readString(log, StandardCharsets.ISO_8859_1).substring(logged))
            .results()
            .map(MatchResult::group)
            // No binding is 65534 up to 20.11, and 0 since.
            .filter(value -> !value.matches("mem_bind=(0|65534):.null."))
            .collect(Collectors.joining(" "));
    assertThat(unlisted).contains("10@73", "acctg_freq=task=7");
    assertThat(jobs.get("WCKeys")).contains("key1");
    jobs.put("the controller's log", unlisted);
    return jobs;
  }
}
