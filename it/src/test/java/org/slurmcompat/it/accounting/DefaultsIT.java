package org.slurmcompat.it.accounting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.slurmcompat.it.lab.User.ROOT;

import java.util.function.Consumer;
import org.slurmcompat.it.lab.EachPair;
import org.slurmcompat.it.lab.Pair;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.matrix.Release;

/** No change leaves a user without a usable default, whichever side's release checks that. */
class DefaultsIT {
  private static final String PAIRS = "24.11:20.11,20.11:24.11";
  private static final String SHOW =
      """
      sacctmgr -Pn show user games format=defaultaccount
      sacctmgr -Pn show association user=games format=account,qos,defaultqos | sort
      """;
  private static final String UNCHANGED = "chess\nchess|high|high\npoker|high|high";

  private static void withPlayer(Pair pair, Consumer<AccountingSite> test) {
    AccountingSite site = AccountingSite.of(pair);
    site.own()
        .output(
            ROOT,
            """
            sacctmgr -i add account chess,poker
            sacctmgr -i add user games account=chess,poker defaultaccount=chess qos=high defaultqos=high
            """);
    try {
      test.accept(site);
    } finally {
      site.own().run(ROOT, "sacctmgr -i delete user games; sacctmgr -i delete account chess,poker");
    }
  }

  @EachPair(byDefault = PAIRS, translatedOnly = true)
  void theDefaultAccountIsNotDeleted(Pair pair) {
    withPlayer(
        pair,
        site -> {
          for (String what :
              new String[] {
                "user games account=chess", "account chess", "account chess cluster=lab"
              }) {
            Result deleted = site.foreign().run(ROOT, "sacctmgr -i delete " + what);

            assertThat(deleted.exit()).as(what).isNotZero();
            assertThat(deleted.err()).as(what).contains("games").containsIgnoringCase("default");
            assertThat(site.own().output(ROOT, SHOW)).as(what).isEqualTo(UNCHANGED);
          }
          site.foreign().output(ROOT, "sacctmgr -i delete user games account=poker");
          assertThat(site.own().output(ROOT, SHOW)).isEqualTo("chess\nchess|high|high");
        });
  }

  @EachPair(byDefault = "20.11:24.11", translatedOnly = true)
  void aPartitionOfTheDefaultAccountMayGoAgain(Pair pair) {
    withPlayer(
        pair,
        site -> {
          site.foreign()
              .output(
                  ROOT,
                  """
                  sacctmgr -i add user games account=chess partition=main
                  sacctmgr -i delete user games account=chess partition=main
                  """);
          assertThat(site.own().output(ROOT, SHOW)).isEqualTo(UNCHANGED);
        });
  }

  @EachPair(byDefault = PAIRS, translatedOnly = true)
  void theDefaultQosStaysUsable(Pair pair) {
    withPlayer(
        pair,
        site -> {
          for (String change : new String[] {"qos=low", "defaultqos=low"}) {
            Result changed =
                site.foreign().run(ROOT, "sacctmgr -i modify user games set " + change);

            assertThat(changed.err()).as(change).contains("DefQOS", "games");
            assertThat(site.own().output(ROOT, SHOW)).as(change).isEqualTo(UNCHANGED);
          }
          site.foreign().output(ROOT, "sacctmgr -i modify user games set qos=low defaultqos=low");
          assertThat(site.own().output(ROOT, SHOW)).isEqualTo(UNCHANGED.replace("high", "low"));
        });
  }

  @EachPair(byDefault = "22.05:20.11", translatedOnly = true)
  void onlyTheCheckOfALaterReleaseLetsAllOfAUsersAccountsGo(Pair pair) {
    withPlayer(
        pair,
        site -> {
          Result deleted = site.foreign().run(ROOT, "sacctmgr -i delete account chess,poker");

          Release client = pair.client().release();
          Release daemon = pair.controller().release();
          boolean daemonChecks =
              client.isAtLeast(Release.V22_05) && daemon.isAtLeast(Release.V22_05);
          boolean isAllowed = (daemonChecks ? daemon : client).isAtLeast(Release.V23_11);
          assertThat(site.own().output(ROOT, SHOW).equals(UNCHANGED))
              .as(deleted.toString())
              .isNotEqualTo(isAllowed);
        });
  }

  @EachPair(byDefault = PAIRS, translatedOnly = true)
  void aChangeWithoutEffectSaysWhy(Pair pair) {
    withPlayer(
        pair,
        site -> {
          assertThat(
                  site.foreign()
                      .run(ROOT, "sacctmgr -i modify account chess set parent=none")
                      .err())
              .contains("none doesn't exist");
          assertThat(site.foreign().run(ROOT, "sacctmgr -i modify user nobody set maxjobs=1").out())
              .contains("Nothing modified");
        });
  }
}
