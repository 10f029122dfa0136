package org.slurmcompat.codecs.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.RecordLayout;
import org.slurmcompat.codecs.plan.Plan;
import org.slurmcompat.codecs.value.Decoder;
import org.slurmcompat.codecs.value.Encoder;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** What a reply of slurmdbd gets from the tree of accounts and from the users of this host. */
class AccountingLookupsTest {
  /** Children come before their parents, and another cluster uses one of the names. */
  private static final AccountTree TREE =
      AccountTree.of(
          List.of(
              account("lab", "optics", "physics"),
              account("lab", "physics", "root"),
              account("lab", "chemistry", "root"),
              account("lab", "root", null),
              account("annex", "root", null),
              account("annex", "optics", "root"),
              account("lab", "hen", "egg"),
              account("lab", "egg", "hen")));

  private static Struct account(String cluster, String name, String parent) {
    return new Struct().set("cluster", cluster).set("acct", name).set("parent_acct", parent);
  }

  private static Struct cross(
      String record, Release from, Release to, Struct fields, AccountTree tree) {
    RecordLayout source = Layouts.shipped().record(record, from);
    RecordLayout target = Layouts.shipped().record(record, to);
    return Decoder.decode(
        target,
        Plan.of(Layouts.shipped(), source, target, Direction.reply(from, to))
            .translate(
                Encoder.encode(source, fields),
                new Sender(1001, 1001, tree, Map.of("alice", 1001L)::get))
            .toByteArray());
  }

  private static String path(String record, Struct fields, AccountTree tree) {
    return cross(record, Release.V22_05, Release.V24_11, fields, tree).text("lineage");
  }

  private static Struct interval(String record, String name, String user) {
    return cross(
        record, Release.V24_11, Release.V22_05, account("lab", name, null).set("user", user), TREE);
  }

  @Test
  void aJobFromAnOldDaemonGetsTheUidOfItsUsersName() {
    Struct named = new Struct().set("user", "alice");
    Struct nameless = new Struct().set("uid", 77);

    assertThat(cross("AccountedJob", Release.V20_02, Release.V20_11, named, TREE).number("uid"))
        .isEqualTo(1001);
    assertThat(cross("AccountedJob", Release.V20_02, Release.V20_11, nameless, TREE).number("uid"))
        .isEqualTo(77);
  }

  @Test
  void pathsLeadFromTheRootOfTheRightCluster() {
    Struct user = account("lab", "optics", null).set("user", "alice").set("partition", "short");

    assertThat(path("Association", account("lab", "root", null), TREE)).isEqualTo("/");
    assertThat(path("Association", account("annex", "optics", "root"), TREE)).isEqualTo("/optics/");
    assertThat(path("Association", user, TREE)).isEqualTo("/physics/optics/0-alice/short/");
    assertThat(path("AccountedJob", user, TREE)).isEqualTo("/physics/optics/0-alice/");
  }

  @Test
  void anAccountOutsideTheTreeStandsAlone() {
    assertThat(path("Association", account("lab", "hen", "egg"), TREE)).isEqualTo("/hen/");
    assertThat(path("AccountedJob", account("lab", "optics", null), AccountTree.UNKNOWN)).isNull();
    assertThat(interval("Association", "hen", null).number("lft")).isEqualTo(0xfffffffeL);
  }

  @Test
  void aTreeWithUsersNumbersEachClusterWithoutGapsOrRepeats() {
    List<Struct> all =
        List.of(
            account("lab", "root", null),
            account("lab", "empty", "root"),
            account("lab", "physics", "root"),
            account("lab", "physics", null).set("user", "alice").set("id", 7),
            account("lab", "physics", null).set("user", "bob").set("id", 8),
            account("annex", "root", null),
            account("annex", "root", null).set("user", "bob").set("id", 7));
    AccountTree tree = AccountTree.of(all);

    assertThat(all)
        .map(each -> cross("Association", Release.V24_11, Release.V20_11, each, tree))
        .map(each -> each.number("lft") + "-" + each.number("rgt"))
        .containsExactly("1-10", "2-3", "4-9", "5-6", "7-8", "1-4", "2-3");
  }

  @Test
  void intervalsHoldWhatIsBelowAndNothingElse() {
    Struct physics = interval("Association", "physics", null);
    Struct optics = interval("Association", "optics", null);
    Struct chemistry = interval("Association", "chemistry", null);
    long job = interval("AccountedJob", "optics", "alice").number("lft");

    assertThat(
            List.of(
                physics.number("lft"),
                optics.number("lft"),
                job,
                optics.number("rgt"),
                physics.number("rgt")))
        .isSorted()
        .doesNotHaveDuplicates();
    assertThat(interval("Association", "optics", "alice").number("lft")).isEqualTo(job);
    assertThat(chemistry.number("lft")).isGreaterThan(physics.number("rgt"));
  }
}
