package org.slurmcompat.it.accounting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.accounting.AccountingSite.PAIRS;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.BOB;
import static org.slurmcompat.it.lab.User.ROOT;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Result;

/** sacctmgr changes the database as the cluster's own sacctmgr does. */
class AdministrationIT {
  private static final String ADD =
      """
      sacctmgr -i add qos burst description=bursts priority=17 flags=DenyOnLimit,NoDecay gracetime=63 grptres=cpu=64 grpjobs=21 \
        grpsubmitjobs=23 grpwall=924 maxtresperaccount=cpu=41 maxtresperjob=cpu=42 maxtrespernode=cpu=13 maxtresperuser=gres/fpga=1 \
        maxjobsperaccount=31 maxjobsperuser=32 maxsubmitjobsperuser=37 maxwall=938 mintres=cpu=1 preempt=low preemptmode=cancel usagefactor=1.5
      sacctmgr -i add account geology description=rocks organization=earth fairshare=7 priority=8 grptres=cpu=60 grpjobs=51 \
        maxtres=cpu=24 maxjobs=55 maxsubmitjobs=58 maxwall=959 qos=normal,burst defaultqos=normal
      sacctmgr -i add account mining,caving parent=geology
      sacctmgr -i add user daemon,bin account=mining,caving defaultaccount=caving partition=short,main adminlevel=operator maxjobs=4
      sacctmgr -i add user sys account=geology wckey=quartz,slate defaultwckey=slate
      sacctmgr -i add user bob account=mining fairshare=9
      sacctmgr -i add coordinator account=geology names=sys
      sacctmgr -i add resource name=nastran server=flex servertype=flexlm count=40 type=license cluster=lab percentallowed=30
      """;

  private static final String MODIFY =
      """
      sacctmgr -i modify qos burst set priority=18 maxjobsperuser=-1 grptres=cpu=-1,mem=500
      sacctmgr -i modify qos burst set flags=-1
      sacctmgr -i modify account mining set description=pits
      sacctmgr -i modify account caving set parent=mining maxwall=61
      sacctmgr -i modify user bin set adminlevel=none defaultaccount=mining
      sacctmgr -i modify user where name=daemon account=mining partition=short set maxjobs=6 qos+=low
      sacctmgr -i modify resource where name=nastran server=flex set count=50
      sacctmgr -i add cluster annex maxjobs=71
      sacctmgr -i modify cluster annex set maxjobs=72
      """;

  private static final String DELETE =
      """
      sacctmgr -i delete cluster annex
      sacctmgr -i delete resource where name=nastran server=flex
      sacctmgr -i delete coordinator account=geology names=sys
      sacctmgr -i delete user where name=bob account=mining
      sacctmgr -i delete user daemon,bin,sys
      sacctmgr -i delete account caving,mining,geology
      sacctmgr -i delete qos burst
      """;

  private static final String SHOW =
      """
      sacctmgr -Pn show qos format=name,description,priority,flags,gracetime,grptres,grpjobs,grpsubmit,grpwall,maxtrespa,maxtres,maxtrespernode,maxtrespu,maxjobspa,maxjobspu,maxsubmitjobspu,maxwall,mintres,preempt,preemptmode,usagefactor
      sacctmgr -Pn show account withcoord format=account,description,organization,coordinators
      sacctmgr -Pn show user format=user,defaultaccount,defaultwckey,adminlevel cluster=lab
      sacctmgr -Pn show association tree format=cluster,account,user,partition,share,priority,grptres,grpjobs,maxtres,maxjobs,maxsubmit,maxwall,qos,defaultqos | sort
      sacctmgr -Pn show association tree cluster=lab format=account,user | uniq
      sacctmgr -Pn show wckey format=wckey,cluster,user | sort
      sacctmgr -Pn show cluster format=cluster,maxjobs,nodecount,tres
      sacctmgr -Pn show resource withclusters format=name,server,count,cluster,servertype; echo end
      """;

  @EachPair(byDefault = PAIRS)
  void addsModifiesAndDeletes(Pair pair) {
    AccountingSite site = AccountingSite.of(pair);
    List<String> expected = new ArrayList<>();
    List<String> found = new ArrayList<>();

    for (String change : List.of(ADD, MODIFY, DELETE)) {
      site.own().output(ROOT, change);
      expected.addAll(site.own().output(ROOT, AccountingSite.labelled(SHOW)).lines().toList());
    }
    for (String change : List.of(ADD, MODIFY, DELETE)) {
      site.foreign().output(ROOT, change);
      found.addAll(site.same(ROOT, SHOW).lines().toList());
    }

    assertThat(found)
        .containsExactlyElementsOf(expected)
        .contains("daemon|caving||Operator", "mining|pits|geology|sys");
  }

  /**
   * A slurmdbd from 23.11 rejects this default QOS, and tells an older sacctmgr that all is well.
   */
  @EachPair(byDefault = PAIRS)
  void succeedsOnlyIfTheAssociationWasAdded(Pair pair) {
    AccountingSite site = AccountingSite.of(pair);
    site.own().output(ROOT, "sacctmgr -i add cluster outpost");
    try {
      site.own().output(ROOT, "sacctmgr -i add account physics cluster=outpost");

      Result added =
          site.foreign()
              .run(
                  ROOT,
                  "sacctmgr -i add user games account=physics cluster=outpost defaultqos=high");

      assertThat(site.own().output(ROOT, "sacctmgr -Pn show association user=games format=cluster"))
          .isEqualTo(added.exit() == 0 ? "outpost" : "");
    } finally {
      site.own().run(ROOT, "sacctmgr -i delete user games; sacctmgr -i delete cluster outpost");
    }
  }

  @EachPair(byDefault = PAIRS)
  void showsHistoryAndSettings(Pair pair) {
    AccountingSite site = AccountingSite.of(pair);
    String comment = "seen by " + pair.client();

    site.foreign()
        .output(
            ROOT,
            "sacctmgr -i modify job where jobid=2 cluster=lab set derivedexitcode=9 comment='%s'"
                .formatted(comment));
    String printed =
        site.same(
            ROOT,
            """
            sacct -PnX -j 2 -o comment
            sacctmgr -Pn show tres
            sacctmgr -Pn show event node=n2 format=nodename,start,end,state,reason,user
            sacctmgr -Pn show reservation start=2036-03-04 end=2036-03-05 format=name,start,end,tres
            sacctmgr -Pn show transaction action='Add QOS' format=time,action,actor,where
            sacctmgr show configuration | grep -E '^(DbdHost|DbdPort|DebugLevel|PurgeJobAfter|MaxQueryTimeRange) ' | tr -s ' '
            sacctmgr show stats | grep -o DBD_GET_TRES
            """);

    assertThat(printed).contains(comment, "|fan|", "repair|2036-03-04T10:00:00|", "DbdHost = ctl");
  }

  @EachPair(byDefault = PAIRS)
  void oneFpgaForEachUser(Pair pair) {
    AccountingSite site = AccountingSite.of(pair);
    String limit = "sacctmgr -i modify qos low set maxtresperuser=gres/fpga=";
    String shown = "sacctmgr -Pn show qos low format=maxtrespu";
    String submit = "sbatch --parsable --qos low --gres fpga:1 --mem 10 --wrap 'sleep 600'";
    try {
      site.foreign().output(ROOT, limit + 1);
      Result asUser = site.foreign().run(ALICE, limit + 2);

      assertThat(asUser.exit()).isNotZero();
      assertThat(asUser.err()).contains("privilege");
      assertThat(site.own().output(ROOT, shown)).isEqualTo("gres/fpga=1");
      site.foreign()
          .await(ALICE, "squeue -h -o %T -j " + site.foreign().output(ALICE, submit), "RUNNING");
      site.own()
          .await(
              ROOT,
              "scontrol show assoc_mgr qos=low flags=qos | grep -o 'gres/fpga=1(1)'",
              "gres/fpga=1(1)");
      site.foreign()
          .await(
              ALICE,
              "squeue -h -o %T,%r -j " + site.foreign().output(ALICE, submit),
              "PENDING,QOSMaxGRESPerUser");
    } finally {
      site.cluster().cancelAllJobs();
      site.own().run(ROOT, limit + -1);
    }
  }

  @EachPair(byDefault = PAIRS)
  void commitsOnlyWhenTold(Pair pair) {
    AccountingSite site = AccountingSite.of(pair);
    String shown =
        "sacctmgr -Pn show qos high format=maxjobspu; sacctmgr -Pn show account fleeting";
    String modify = "sacctmgr modify qos high set maxjobsperuser=77";

    site.foreign()
        .output(
            ROOT, "echo n | %s\necho n | sacctmgr add account fleeting || true".formatted(modify));
    assertThat(site.own().output(ROOT, shown)).isEmpty();

    site.foreign().output(ROOT, untilAsked(modify) + "kill -KILL $!");
    assertThat(site.own().output(ROOT, shown)).isEmpty();

    site.foreign().output(ROOT, "echo y | " + modify);
    assertThat(site.own().output(ROOT, shown)).isEqualTo("77");
    site.own().output(ROOT, "sacctmgr -i modify qos high set maxjobsperuser=-1");
  }

  @EachPair(byDefault = "24.11:22.05")
  void aGatewayThatDiesInMidChangeCommitsNothing(Pair pair) {
    AccountingSite site = AccountingSite.of(pair);
    String asked = "/lab/asked-" + pair.client();

    CompletableFuture<Result> change =
        site.foreign()
            .start(
                ROOT,
                untilAsked("sacctmgr modify qos high set maxjobsperuser=78")
                    + "touch %s; while [ -e %s ]; do sleep 0.05; done; echo y >&3; wait"
                        .formatted(asked, asked));
    site.own().await(ROOT, "ls " + asked, asked);
    site.cluster().gateway().kill();
    site.cluster().gateway().start();
    site.own().output(ROOT, "rm " + asked);
    change.join();

    assertThat(site.own().output(ROOT, "sacctmgr -Pn show qos high format=name,maxjobspu"))
        .isEqualTo("high|");
  }

  /** Starts a change, which slurmdbd makes before sacctmgr asks. Descriptor 3 takes the answer. */
  private static String untilAsked(String change) {
    return """
        cd "$(mktemp -d)"; mkfifo answer; exec 3<>answer
        %s <answer >said 2>&1 &
        until grep -qs 'like to commit' said; do sleep 0.05; done
        grep -q Modified said
        """
        .formatted(change);
  }

  @EachPair(byDefault = "24.11:22.05", clients = "23.11..", controllers = "..22.05")
  void whatTheDaemonLacksIsRefusedWhole(Pair pair) {
    AccountingSite site = AccountingSite.of(pair);

    Result added =
        site.foreign()
            .run(
                ROOT,
                "printf '%s\\n' 'add account halved comment=new' 'modify qos high set description=high2' quit | sacctmgr -i");
    Result modified = site.foreign().run(ROOT, "sacctmgr -i modify qos high set flags=Relative");

    assertThat(added.err()).contains("Comment needs Slurm 23.02");
    assertThat(
            site.own()
                .output(
                    ROOT,
                    "sacctmgr -Pn show account halved; sacctmgr -Pn show qos high format=description,flags"))
        .isEqualTo("high2|");
    assertThat(modified.exit()).isNotZero();
    assertThat(modified.err()).contains("Flags=Relative needs Slurm 23.11");
  }

  @EachPair(byDefault = PAIRS)
  void resetsUsageAtTheController(Pair pair) {
    AccountingSite site = AccountingSite.of(pair);
    String resets =
        "grep -cE 'Resetting usage for (QOS low|account optics)' /var/log/lab/slurmctld-ctl.log || true";
    int before = Integer.parseInt(site.own().output(ROOT, resets));

    site.foreign()
        .output(
            ROOT,
            "sacctmgr -i modify qos low set RawUsage=0; sacctmgr -i modify account optics set RawUsage=0");

    site.own().await(ROOT, resets, Integer.toString(before + 2));
  }

  @EachPair(byDefault = "24.11:22.05")
  void anOrdinaryUserAddsNothing(Pair pair) {
    AccountingSite site = AccountingSite.of(pair);

    Result result =
        site.foreign()
            .run(BOB, "sacctmgr -i add account mine || sacctmgr -i add user bob account=physics");

    assertThat(result.exit()).isNotZero();
    assertThat(
            site.own()
                .output(
                    ROOT,
                    "sacctmgr -Pn show account mine; sacctmgr -Pn show association user=bob format=account"))
        .isEqualTo("chemistry");
  }
}
