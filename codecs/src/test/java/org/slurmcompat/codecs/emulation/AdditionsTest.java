package org.slurmcompat.codecs.emulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class AdditionsTest {
  /** Holds the account physics and its user alice on the cluster lab. */
  private static final class Database extends StandIn {
    final List<Message> changes = new ArrayList<>();
    Supplier<Long> outcomeOfAssociations = () -> 0L;

    Database() {
      super(Release.V24_11, "22.05.8", 0);
    }

    @Override
    public Message ask(Message request) {
      return switch (request.type()) {
        case "DBD_GET_CLUSTERS" ->
            found(named("lab").set("flags", 0), named("external").set("flags", 0x1000));
        case "DBD_GET_ACCOUNTS" -> found(named("physics"));
        case "DBD_GET_USERS" -> found(named("alice"));
        case "DBD_GET_ASSOCS" ->
            found(
                association("root"),
                association("physics"),
                association("physics").set("user", "alice"));
        default -> {
          changes.add(request);
          long code = request.type().equals("DBD_ADD_ASSOCS") ? outcomeOfAssociations.get() : 0;
          yield AccountingResult.answering(0, code, "why");
        }
      };
    }

    List<String> types() {
      return changes.stream().map(Message::type).toList();
    }

    List<String> added(int change, String... fields) {
      return changes.get(change).body().structs("items").stream()
          .map(
              item ->
                  Stream.of(fields)
                      .map(field -> String.valueOf(item.get(field)))
                      .collect(Collectors.joining(" ")))
          .toList();
    }

    private static Message found(Struct... items) {
      return new Message(
          "DBD_GOT", new Struct().set("items", List.of(items)).set("return_code", 0));
    }

    private static Struct named(String name) {
      return new Struct().set("name", name);
    }

    private static Struct association(String account) {
      return new Struct().set("cluster", "lab").set("acct", account);
    }
  }

  private final Database database = new Database();

  private Struct addAccounts(String parent, String... names) {
    Struct wanted =
        new Struct()
            .set("acct_list", List.of(names))
            .set("association", new Struct().set("parent_acct", parent).set("max_jobs", 5));
    return new AddAccounts()
        .answer(new Struct().set("associations", wanted).set("account", new Struct()), database)
        .body();
  }

  private Struct addUsers(List<String> accounts, String... names) {
    Struct wanted =
        new Struct()
            .set("acct_list", accounts)
            .set("user_list", List.of(names))
            .set("association", new Struct());
    return new AddUsers()
        .answer(
            new Struct()
                .set("associations", wanted)
                .set("user", new Struct().set("admin_level", 0)),
            database)
        .body();
  }

  @Test
  void addsOnlyTheAccountsThatAreMissing() {
    Struct result = addAccounts("physics", "optics", "PHYSICS");

    assertThat(database.types()).containsExactly("DBD_ADD_ACCOUNTS", "DBD_ADD_ASSOCS");
    assertThat(database.added(0, "name", "description", "organization"))
        .containsExactly("optics optics physics");
    assertThat(database.added(1, "cluster", "acct", "parent_acct", "max_jobs"))
        .containsExactly("lab optics physics 5");
    assertThat(result.number("rc")).isZero();
    assertThat(result.text("comment")).contains("Adding Account(s)\n  optics\n");
  }

  @Test
  void anExistingUserKeepsLevelAndDefaultAccount() {
    addUsers(List.of("root", "physics"), "alice", "bob");

    assertThat(database.added(0, "name")).containsExactly("bob");
    assertThat(database.added(1, "acct", "user", "is_def"))
        .containsExactly("root alice 0", "root bob 1", "physics bob 0");
  }

  @Test
  void changesNothingWhereAllExistsOrAParentIsMissing() {
    assertThat(addAccounts(null, "physics").number("rc")).isEqualTo(1900);
    assertThat(addUsers(List.of("absent"), "bob").text("comment")).contains("No account absent");
    assertThat(addAccounts("absent", "optics").text("comment"))
        .contains("No parent account 'absent'");
    assertThat(database.changes).isEmpty();
  }

  @Test
  void aFailedSecondHalfIsRolledBack() {
    database.outcomeOfAssociations = () -> 7004L;

    assertThat(addAccounts(null, "optics").number("rc")).isEqualTo(7004);
    assertThat(database.changes)
        .last()
        .isEqualTo(new Message("DBD_FINI", new Struct().set("close_conn", 0).set("commit", 0)));
  }

  @Test
  void aRefusedSecondHalfIsRolledBack() {
    database.outcomeOfAssociations =
        () -> {
          throw new Refusal("too new");
        };

    assertThatThrownBy(() -> addAccounts(null, "optics")).hasMessage("too new");
    assertThat(database.types()).endsWith("DBD_FINI");
  }
}
