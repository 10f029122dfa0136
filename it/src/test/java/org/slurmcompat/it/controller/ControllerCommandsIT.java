package org.slurmcompat.it.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ALICE;
import static org.slurmcompat.it.lab.User.ROOT;

import java.util.Map;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.submission.Cases;

class ControllerCommandsIT {
  private static final String SETTINGS =
      "scontrol show config | grep -E '^(SlurmctldDebug|DebugFlags) ' | tr -s ' '";

  @EachPair
  void pings(Pair pair) {
    assertThat(pair.foreign().output(ALICE, "scontrol ping"))
        .matches("Slurmctld\\(primary\\) at \\S+ is UP");
  }

  @EachPair(translatedOnly = true)
  void rootChangesTheLogging(Pair pair) {
    try {
      pair.foreign()
          .output(
              ROOT,
              "scontrol setdebug verbose; for flag in +Gang +Power +License -Gang; do scontrol setdebugflags $flag; done");

      assertThat(pair.own().output(ROOT, SETTINGS).lines())
          .containsExactly("DebugFlags = License,Power", "SlurmctldDebug = verbose");
    } finally {
      pair.own()
          .output(
              ROOT,
              "scontrol setdebug info; for flag in -Gang -Power -License; do scontrol setdebugflags $flag; done");
    }
  }

  @EachPair(translatedOnly = true)
  void aUserIsTurnedAwayInTheSameWords(Pair pair) {
    Cases cases =
        Cases.knownTo(
            pair,
            """
            scontrol setdebug debug
            scontrol setdebugflags +Gang
            scontrol schedloglevel 1
            scontrol fsdampeningfactor 3
            scontrol reconfigure
            scontrol shutdown slurmctld
            sdiag --reset
            [23.02..] scontrol update SuspendExcNodes=n1
            """);
    String command = "%s 2>&1 | sed 's/.*: *//'; echo exit ${PIPESTATUS[0]}";

    Map<String, String> foreign = cases.run(pair.foreign(), ALICE, command);

    Cases.assertAlike(foreign, cases.run(pair.own(), ALICE, command));
    assertThat(foreign.get("scontrol reconfigure")).endsWith("exit 1");
  }

  @EachPair(translatedOnly = true, byDefault = "24.11:22.05,20.11:24.11")
  void rootReconfigures(Pair pair) {
    pair.own().output(ROOT, "scontrol setdebugflags +Gang");

    pair.foreign().output(ROOT, "scontrol reconfigure");

    pair.own().await(ROOT, SETTINGS + " | grep Flags", "DebugFlags = (null)");
    pair.cluster().awaitIdleNodes();
  }

  @EachPair(clients = "24.05..", controllers = "..23.11", translatedOnly = true)
  void aDebugFlagThatTheControllerLacksIsRefused(Pair pair) {
    Result result = pair.foreign().run(ROOT, "scontrol setdebugflags +AuditRPCs");

    assertThat(result.exit()).isNotZero();
    assertThat(pair.own().output(ROOT, SETTINGS)).contains("DebugFlags = (null)");
  }
}
