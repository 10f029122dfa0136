package org.slurmcompat.codecs.emulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.codecs.emulation.ChangedDatabase.CHANGED;
import static org.slurmcompat.codecs.emulation.ChangedDatabase.ROLLBACK;
import static org.slurmcompat.codecs.emulation.ChangedDatabase.association;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class DefaultAccountsTest {
  private static final Struct DEFAULT = association("lab", "optics", "alice").set("is_def", 1);
  private static final Struct OTHER = association("lab", "physics", "alice");
  private static final Struct ELSEWHERE = association("annex", "optics", "alice").set("is_def", 1);

  private static Message deleteUser(ChangedDatabase database) {
    return new RemoveAssociations()
        .answer(new Struct().set("user_list", List.of("alice")), database);
  }

  @Test
  void aUserKeepsTheDefaultAccountOnEachCluster() {
    ChangedDatabase database =
        new ChangedDatabase(List.of(DEFAULT, OTHER, ELSEWHERE), List.of(OTHER, ELSEWHERE));

    Struct reply = deleteUser(database).body();

    assertThat(reply.number("return_code")).isEqualTo(7009);
    assertThat(reply.list("items").toString())
        .isEqualToNormalizingWhitespace("[C = lab A = optics U = alice ]");
    assertThat(database.requests).endsWith(ROLLBACK);
  }

  @Test
  void anotherAccountOrAllOfAClustersMayGo() {
    for (List<Struct> left : List.of(List.of(DEFAULT, ELSEWHERE), List.of(ELSEWHERE))) {
      ChangedDatabase database = new ChangedDatabase(List.of(DEFAULT, OTHER, ELSEWHERE), left);

      assertThat(deleteUser(database)).isEqualTo(CHANGED);
      assertThat(database.requests).doesNotContain(ROLLBACK);
    }
  }

  @Test
  void anAccountIsSearchedWithThoseBelowIt() {
    ChangedDatabase database = new ChangedDatabase(List.of(DEFAULT), List.of(OTHER));
    Struct scope = new Struct().set("acct_list", List.of("science"));

    Message reply = new RemoveAccounts().answer(new Struct().set("associations", scope), database);

    assertThat(database.requests.get(0).body().number("flags")).isEqualTo(0x10);
    assertThat(reply.body().number("return_code")).isEqualTo(7009);
  }

  @Test
  void theDaemonsOwnObjectionStands() {
    ChangedDatabase database = new ChangedDatabase(List.of(DEFAULT, OTHER), List.of(OTHER));
    database.outcome =
        new Message(
            "DBD_GOT_LIST", new Struct().set("items", List.of("job 7")).set("return_code", 7001));

    assertThat(deleteUser(database)).isEqualTo(database.outcome);
  }

  @Test
  void aDeletionThatCannotBeCheckedIsRolledBack() {
    ChangedDatabase database = new ChangedDatabase(List.of(DEFAULT), null);

    assertThatThrownBy(() -> deleteUser(database))
        .hasMessageStartingWith("nothing was changed")
        .hasMessageEndingWith("it is down");
    assertThat(database.requests).endsWith(ROLLBACK);
  }

  @Test
  void theGatewayChecksOnlyWhereNeitherSideDoes() {
    assertThat(new RemoveAccounts().isAlsoNeeded(Release.V22_05, Release.V21_08)).isTrue();
    assertThat(new RemoveAccounts().isAlsoNeeded(Release.V21_08, Release.V19_05)).isFalse();
    assertThat(new RemoveAccounts().isAlsoNeeded(Release.V26_05, Release.V22_05)).isFalse();
  }

  private static Message deleteAccounts(ChangedDatabase database) {
    Struct scope = new Struct().set("acct_list", List.of("optics", "physics"));
    return new RemoveAccounts().answer(new Struct().set("associations", scope), database);
  }

  @ParameterizedTest
  @CsvSource({"V22_05, 7009", "V23_02, 7009", "V23_11, 0"})
  void onlyALaterCommandMayDeleteAllOfAUsersAccounts(Release client, long code) {
    ChangedDatabase database = new ChangedDatabase(client, List.of(DEFAULT, OTHER), List.of());
    assertThat(deleteAccounts(database).body().number("return_code")).isEqualTo(code);
  }

  @Test
  void anEarlierOneMayDeleteAUsersOnlyAccountAndDoesNotLookBelowIt() {
    ChangedDatabase database = new ChangedDatabase(Release.V22_05, List.of(DEFAULT), List.of());
    assertThat(deleteAccounts(database)).isEqualTo(CHANGED);
    assertThat(database.requests.get(0).body().has("with_sub_accts")).isFalse();
  }
}
