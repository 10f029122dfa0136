package org.slurmcompat.codecs.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.fixtures.Fixtures;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class CarriedCredentialTest {
  /** The judge is what the release's own command passed on to the node. */
  @ParameterizedTest
  @CsvSource({
    "STEP, launch, RESPONSE_JOB_STEP_CREATE, REQUEST_LAUNCH_TASKS",
    "BROADCAST, broadcast, RESPONSE_JOB_SBCAST_CRED, REQUEST_FILE_BCAST"
  })
  void comesThroughEveryClientByteForByte(
      CarriedCredential.Kind kind, String step, String grant, String use) {
    for (Release cluster : Release.values()) {
      Message granted =
          Message.decode(
              grant, cluster, Fixtures.sample(cluster, "steps", step, grant).frame().body());
      byte[] real = Fixtures.sample(cluster, "steps", step, use).frame().body();
      Struct envelope = CarriedCredential.granted(granted, cluster).envelope();

      for (Release client : Release.values()) {
        byte[] sent = new Message(use, new Struct().set("credential", envelope)).encode(client);
        CarriedCredential carried =
            CarriedCredential.in(kind, Message.decode(use, client, sent).body()).orElseThrow();
        Message forNode = Message.decode(use, cluster, real);
        forNode.body().set("credential", carried.credential());

        assertThat(forNode.encode(carried.release()))
            .as("%s on %s", client, cluster)
            .isEqualTo(real);
      }
    }
  }

  @Test
  void itAlsoCarriesWhatTheLaunchNeeds() {
    String grant = "RESPONSE_JOB_STEP_CREATE";
    Release cluster = Release.V24_11;
    Message granted =
        Message.decode(
            grant, cluster, Fixtures.sample(cluster, "steps", "launch", grant).frame().body());
    CarriedCredential.Whereabouts where =
        new CarriedCredential.Whereabouts("west", "n1", "n1:[::1]:n1");
    LaunchNotes notes =
        new LaunchNotes(
            "t4/a@b:1,2", 1, List.of(new LaunchNotes.Run(4, 2), new LaunchNotes.Run(8, 1)), 101);
    Struct envelope = CarriedCredential.granted(granted, cluster).with(where, notes).envelope();
    assertThat(
            CarriedCredential.in(
                CarriedCredential.Kind.STEP, new Struct().set("credential", envelope)))
        .map(carried -> List.of(carried.whereabouts(), carried.notes()))
        .contains(List.of(where, notes));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"compat:22.05:AAAA", "compat:99.99:AAAA", "compat:22.05:A", "compat:22.05;x:AAAA"})
  void anAlteredEnvelopeIsMalformed(String carried) {
    Struct launch = new Struct().set("credential", new Struct().set("job_constraints", carried));

    assertThatThrownBy(() -> CarriedCredential.in(CarriedCredential.Kind.STEP, launch))
        .isInstanceOf(MalformedMessage.class);
  }
}
