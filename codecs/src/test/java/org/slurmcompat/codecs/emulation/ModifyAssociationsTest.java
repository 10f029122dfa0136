package org.slurmcompat.codecs.emulation;

import static org.assertj.core.api.Assertions.assertThat;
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

class ModifyAssociationsTest {
  private static final long NO_VAL = 0xfffffffeL;
  private static final Message UNCHANGED =
      new Message("DBD_GOT_LIST", new Struct().set("items", List.of()).set("return_code", 0));

  private static ChangedDatabase leaving(long defaultQos, String usable) {
    Struct changed =
        association("lab", "physics", "alice")
            .set("def_qos_id", defaultQos)
            .set("qos_list", List.of("1", usable));
    return new ChangedDatabase(List.of(), List.of(changed));
  }

  private static Message modify(ChangedDatabase database, long defaultQos, List<String> usable) {
    Struct change = new Struct().set("def_qos_id", defaultQos).set("qos_list", usable);
    return new ModifyAssociations()
        .answer(new Struct().set("filter", new Struct()).set("change", change), database);
  }

  @Test
  void aDefaultThatMayNotBeUsedIsRolledBack() {
    ChangedDatabase database = leaving(2, "3");

    Struct reply = modify(database, 2, null).body();

    assertThat(reply.number("rc")).isEqualTo(7011);
    assertThat(reply.text("comment"))
        .containsIgnoringWhitespaces("DefQOS = high C = lab A = physics U = alice");
    assertThat(database.requests).endsWith(ROLLBACK);
  }

  @Test
  void soIsTheLossOfTheDefaultFromTheList() {
    assertThat(modify(leaving(2, "-2"), NO_VAL, List.of("-2")).body().number("rc")).isEqualTo(7011);
  }

  @ParameterizedTest
  @CsvSource({"2, 2", "2, +2", "0, 3", "4294967295, 3"})
  void aUsableDefaultOrNoneStands(long defaultQos, String usable) {
    ChangedDatabase database = leaving(defaultQos, usable);

    assertThat(modify(database, NO_VAL, List.of(usable))).isEqualTo(CHANGED);
    assertThat(database.requests).doesNotContain(ROLLBACK);
  }

  @Test
  void aChangeOfOtherLimitsIsNotChecked() {
    ChangedDatabase database = leaving(2, "3");

    assertThat(modify(database, NO_VAL, null)).isEqualTo(CHANGED);
    assertThat(database.requests).hasSize(1);
  }

  private static Message move(ChangedDatabase database) {
    Struct change = new Struct().set("def_qos_id", NO_VAL).set("parent_acct", "science");
    return new ModifyAssociations()
        .answer(new Struct().set("filter", new Struct()).set("change", change), database);
  }

  @Test
  void aMissingParentIsNamed() {
    ChangedDatabase database = new ChangedDatabase(List.of(), List.of());
    database.outcome = UNCHANGED;
    assertThat(move(database).body().text("comment")).isEqualTo("there is no account science");

    database.accounts = List.of(new Struct().set("name", "science"));
    assertThat(move(database)).isEqualTo(UNCHANGED);
  }

  @Test
  void anOlderCommandLearnsOfNoChangeByAnEmptyList() {
    ChangedDatabase database = new ChangedDatabase(Release.V20_11, List.of(), List.of());
    database.outcome = AccountingResult.answering(1429, 1900, "nothing");
    assertThat(move(database)).isEqualTo(UNCHANGED);

    database.outcome = AccountingResult.answering(1429, 2002, "denied");
    assertThat(move(database)).isEqualTo(database.outcome);
  }
}
