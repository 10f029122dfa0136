package org.slurmcompat.it.accounting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.accounting.AccountingSite.DAY;
import static org.slurmcompat.it.accounting.AccountingSite.NEXT_DAY;
import static org.slurmcompat.it.accounting.AccountingSite.PAIRS;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;

/** sacct, sreport and sshare print what the cluster's own commands print. */
class JobHistoryIT {
  private static final String PERIOD = "-S %s -E %s".formatted(DAY, NEXT_DAY);

  @EachPair(byDefault = PAIRS)
  void fieldsOfJobsAndSteps(Pair pair) {
    String listed =
        AccountingSite.of(pair)
            .same(
                ROOT,
                """
                sacct -Pn -j 1,2,3,4,6 -o jobid,jobidraw,jobname,state,exitcode,derivedexitcode,submit,eligible,end,elapsed,elapsedraw,suspended
                sacct -Pn -j 1,2,3,4,6 -o account,associd,cluster,user,uid,group,gid,partition,qos,qosraw,wckey,wckeyid,priority,workdir,reason,comment
                sacct -Pn -j 1,2,4,6 -o start,nodelist,nnodes,ncpus,ntasks,alloccpus,allocnodes,reqcpus,reqnodes,alloctres,reqtres,cputimeraw,layout
                sacct -Pn -j 1,2,3,4,6 -X -o timelimit,timelimitraw,constraints,reservation,mcslabel,admincomment,systemcomment
                sacct -Pn -j 1,2 -o totalcpu,usercpu,systemcpu,maxrss,maxrssnode,maxrsstask,averss,maxvmsize,maxpages,mincpu,avecpu,maxdiskread,maxdiskwrite
                sacct -Pn -j 1,2 -o tresusageinmax,tresusageinmin,tresusageinave,tresusageintot,tresusageoutmax,tresusageouttot,tresusageinmaxnode,reqcpufreqgov
                """);

    assertThat(listed)
        .contains(
            "1.0|1.0|inner|COMPLETED|0:0",
            "2|2|failed|FAILED|3:0",
            "|cancelled|CANCELLED by 1001|",
            "4_5.batch|")
        .contains("gres/fpga=1,gres/gpu=2,license/matlab=2");
  }

  @EachPair(byDefault = PAIRS)
  void filters(Pair pair) {
    Map<String, String> jobsByFilter =
        Map.ofEntries(
            Map.entry("-u bob", "6"),
            Map.entry("-a -g $(id -g alice) -A optics", "1"),
            Map.entry("-a -r short", "2"),
            Map.entry("-a --name array,bobs", "4_4 4_5 6"),
            Map.entry("-a -s F", "2"),
            Map.entry("-a -s CA", "3"),
            Map.entry("-a -N n1 -r short", "2"),
            Map.entry("-a -i 1 -A physics -s F", "2"),
            Map.entry("-a -k 00:10:30 -K 00:12:00", "6"),
            Map.entry("-a -W laser -A optics", "1"),
            Map.entry("-j 4_5", "4_5"),
            Map.entry("-a -D -T -M lab -A physics", "2 3"));
    String list = "sacct -PnX -o jobid " + PERIOD + " %s | sort | xargs";
    List<String> filters = List.copyOf(jobsByFilter.keySet());

    String listed =
        AccountingSite.of(pair)
            .same(ROOT, filters.stream().map(list::formatted).collect(Collectors.joining("\n")));

    assertThat(listed.lines().filter(line -> !line.startsWith("$")))
        .containsExactlyElementsOf(filters.stream().map(jobsByFilter::get).toList());
  }

  /** Debian's sacct 20.11 crashes on this option, with or without a gateway. */
  @EachPair(byDefault = PAIRS, clients = "21.08..", controllers = "21.08..")
  void filterByQos(Pair pair) {
    assertThat(
            AccountingSite.of(pair)
                .same(ROOT, "sacct -PnX -a -q high -o jobid " + PERIOD)
                .lines()
                .skip(1))
        .containsExactly("2");
  }

  @EachPair(byDefault = PAIRS)
  void oneStep(Pair pair) {
    assertThat(
            AccountingSite.of(pair)
                .same(ALICE, "sacct -Pn -j 1.batch -o jobid\nsacct -Pn -j 1.0 -o jobid")
                .lines())
        .containsOnlyOnce("1.batch", "1.0");
  }

  /** The command lines of Snakemake and Parsl. */
  @EachPair(byDefault = PAIRS)
  void whatWorkflowProgramsRun(Pair pair) {
    AccountingSite site = AccountingSite.of(pair);
    String recent =
        site.own().output(ALICE, "sbatch --parsable -J recent -A optics --mem 10 --wrap true");
    // Unasked for by number, a job is listed only from the second after it became eligible. Its
    // name can reach the database after its end.
    site.own()
        .await(
            ALICE,
            "sacct -PnX -o jobid,state,jobname | grep ^%s.".formatted(recent),
            recent + "|COMPLETED|recent");

    String printed =
        site.same(
            ALICE,
            """
            sacct -X --parsable2 --clusters all --noheader --format=JobIdRaw,State --starttime %sT00:00 --endtime now --name failed
            sacctmgr -n -s list user alice format=account%%256 | sort
            sshare -U --format Account%%256 --noheader | sort
            sacct -nu alice -o Account%%256
            sacct -j 2 -n -X -o nodelist%%-256
            sacct -X | grep -c recent
            sacct -X --noheader --format=jobid,state%%20 --job 1,2,3
            """
                .formatted(DAY));

    assertThat(printed).contains("2|FAILED");
  }

  @EachPair(byDefault = PAIRS)
  void privateJobsStayPrivate(Pair pair) {
    assertThat(
            AccountingSite.of(pair).same(BOB, "sacct -PnX -a -o jobname " + PERIOD).lines().skip(1))
        .containsExactly("bobs");
  }

  @EachPair(byDefault = PAIRS)
  void reports(Pair pair) {
    String printed =
        AccountingSite.of(pair)
            .same(
                ROOT,
                """
                sreport -Pn -t seconds cluster utilization format=cluster,allocated,down,idle,reported PERIOD
                sreport -Pn -t seconds cluster accountutilizationbyuser tree format=account,login,used PERIOD
                sreport -Pn -t seconds -T gres/fpga cluster userutilizationbyaccount format=login,account,tresname,used PERIOD
                sreport -Pn -t seconds cluster wckeyutilizationbyuser format=wckey,login,used PERIOD
                sreport -Pn -t seconds user top format=login,account,used PERIOD
                sreport -Pn -t seconds job sizesbyaccount grouping=3,5 PERIOD | cut -d'|' -f1-5 | sort
                sreport -Pn -t seconds job sizesbywckey printjobcount PERIOD | cut -d'|' -f1-4 | sort
                """
                    .replace("PERIOD", "start=%s end=%s".formatted(DAY, NEXT_DAY)));

    assertThat(printed).contains("alice|optics|gres/fpga|301");
  }

  /** The sizes of jobs in a sub-account count towards its parent, which takes the hierarchy. */
  @EachPair(byDefault = PAIRS)
  void reportsFollowTheHierarchy(Pair pair) {
    String printed =
        AccountingSite.of(pair)
            .same(
                ROOT,
                "sreport -Pn job sizesbyaccount account=root acctasparent printjobcount grouping=100 start=%s end=%s | cut -d'|' -f1-4 | sort"
                    .formatted(DAY, NEXT_DAY));

    assertThat(printed).contains("lab|physics|2|");
  }

  @EachPair(byDefault = PAIRS)
  void sharesAndTheControllersCopy(Pair pair) {
    String printed =
        AccountingSite.of(pair)
            .same(
                ROOT,
                """
                sshare -Pn -a -o account,user,rawshares,normshares,partition
                sshare -Pn -A chemistry -u bob -o account,user,cluster
                scontrol show assoc_mgr accounts=chemistry users=bob flags=assoc | grep -oE '(Account|UserName|ID|GrpJobs|MaxJobs|DefAssoc)=[^ ]*'
                scontrol show assoc_mgr qos=high flags=qos | grep -oE '(QOS|GrpJobs|MaxWallPJ|PreemptMode|Priority)=[^ ]*'
                scontrol show assoc_mgr users=bob flags=users | grep -oE '(UserName|DefAccount|AdminLevel)=[^ ]*'
                """);

    assertThat(printed).contains("chemistry|bob|2|", "Priority=100", "DefAccount=chemistry");
  }

  /** Going around the gateway would fail, since the controller refuses this client. */
  @EachPair(byDefault = PAIRS, translatedOnly = true)
  void namingTheClusterGoesThroughTheGateway(Pair pair) {
    AccountingSite site = AccountingSite.of(pair);

    String submitted =
        site.foreign().output(ALICE, "sbatch --parsable -M lab --hold --mem 10 --wrap true");
    String job = submitted.replace(";lab", "");

    assertThat(submitted).endsWith(";lab");
    assertThat(
            site.same(
                ALICE,
                """
                squeue -M lab -h -o %%T -j %s | grep -v ^CLUSTER
                sinfo --clusters=all -h -o %%P | grep -v ^CLUSTER"""
                    .formatted(job)))
        .contains("PENDING");
    site.foreign().output(ALICE, "scancel --clusters=all " + job);
    site.own().await(ALICE, "squeue -h -t all -o %T -j " + job, "CANCELLED");
  }
}
