package org.slurmcompat.codecs.emulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class SharedPartitionTest {
  /** Answers an update with that update. */
  private static final class Controller extends StandIn {

    Controller() {
      super(Release.V26_05, "24.11.5", 0);
    }

    @Override
    public Message ask(Message request) {
      List<Struct> partitions =
          List.of(
              new Struct().set("name", "whole").set("max_share", 0),
              new Struct().set("name", "crowded").set("max_share", 4));
      return request.type().equals("REQUEST_PARTITION_INFO")
          ? new Message("RESPONSE_PARTITION_INFO", new Struct().set("partitions", partitions))
          : request;
    }
  }

  @ParameterizedTest(name = "{0} for {1}")
  @CsvSource({
    "Exclusive=NO, whole, 0x24000, 0xfffe, 1",
    "Exclusive=USER, whole, 0x20040, 0xfffe, 1",
    "Exclusive=NO, crowded, 0x24000, 0xfffe, 0xfffe",
    "Exclusive=NODE, whole, 0x24000, 0, 0",
    "ExclusiveUser=NO, whole, 0x4000, 0xfffe, 0xfffe"
  })
  void onlyAPartitionOfWholeNodesIsShared(
      String typed, String partition, long flags, long share, long expected) {
    Struct update = new Struct().set("name", partition).set("flags", flags).set("max_share", share);

    Message sent = new SharedPartition().answer(update, new Controller());

    assertThat(sent.body().number("max_share")).as(typed).isEqualTo(expected);
  }
}
