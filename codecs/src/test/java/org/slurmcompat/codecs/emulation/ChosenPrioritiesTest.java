package org.slurmcompat.codecs.emulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

class ChosenPrioritiesTest {
  private static final long NICE_OFFSET = 0x80000000L;

  private static final class Listing extends StandIn {
    private final List<Struct> jobs;

    Listing(List<Struct> jobs) {
      super(Release.V19_05, "24.11.5", 1001);
      this.jobs = jobs;
    }

    @Override
    public Message ask(Message request) {
      assertThat(request.body().asMap()).as("what a newer controller would refuse").isEmpty();
      return new Message("RESPONSE_PRIORITY_FACTORS", new Struct().set("jobs", jobs));
    }
  }

  private static final Struct FIRST = job(1, 1001, "main");
  private static final Struct SECOND = job(2, 1002, "main");
  private static final Struct SECOND_ELSEWHERE = job(2, 1002, "short");

  private static Struct job(long id, long user, String partition) {
    return new Struct()
        .set("job_id", id)
        .set("user_id", user)
        .set("partition", partition)
        .set("nice", NICE_OFFSET);
  }

  private static Object chosen(Struct request) {
    Struct setByHand = job(3, 1001, "main").set("nice", 0);
    return new ChosenPriorities()
        .answer(request, new Listing(List.of(FIRST, SECOND, SECOND_ELSEWHERE, setByHand)))
        .body()
        .get("jobs");
  }

  @Test
  void listsEveryJobWithFactorsWhenNothingIsChosen() {
    assertThat(chosen(new Struct())).isEqualTo(List.of(FIRST, SECOND, SECOND_ELSEWHERE));
  }

  @Test
  void aJobMustMeetEveryChoice() {
    assertThat(chosen(new Struct().set("uid_list", List.of(1001L)))).isEqualTo(List.of(FIRST));
    assertThat(
            chosen(
                new Struct().set("job_id_list", List.of(1L, 2L)).set("partitions", "none,short")))
        .isEqualTo(List.of(SECOND_ELSEWHERE));
  }

  @Test
  void noMatchIsANullList() {
    assertThat(chosen(new Struct().set("job_id_list", List.of(1L)).set("uid_list", List.of(1002L))))
        .isNull();
  }
}
