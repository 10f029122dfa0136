package org.slurmcompat.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;

class ListingCacheTest extends RunningGateway {
  private static final Message JOBS = new Message("REQUEST_JOB_INFO", new Struct());

  private final AtomicLong lastChange = new AtomicLong(100);
  private final AtomicInteger fullListings = new AtomicInteger();
  private volatile CountDownLatch held = new CountDownLatch(0);

  @BeforeEach
  void answerAsSlurmDoes() {
    controller.script =
        request -> {
          long changed = lastChange.get();
          held.await();
          Message question = TestSite.decode(request);
          if (!question.type().equals(JOBS.type())) {
            return controller.reply(request, TestSite.returnCode(0));
          }
          if (question.body().number("last_update") > changed) {
            return controller.reply(request, TestSite.returnCode(1900));
          }
          fullListings.incrementAndGet();
          return controller.reply(
              request,
              new Message("RESPONSE_JOB_INFO", new Struct().set("last_update", changed + 1)));
        };
  }

  private long listingTime(long uid) throws IOException {
    return ask(uid, JOBS).number("last_update");
  }

  @Test
  void eachUseIsRevalidatedAndAChangeIsSeenAtOnce() throws Exception {
    assertThat(List.of(listingTime(ALICE), listingTime(ALICE), listingTime(ALICE)))
        .containsOnly(101L);
    assertThat(fullListings).hasValue(1);
    assertThat(controller.received).hasSize(3);

    lastChange.set(200);
    assertThat(listingTime(ALICE)).isEqualTo(201);
  }

  @Test
  void oneUsersListingNeverServesAnotherNorOtherFlags() throws Exception {
    listingTime(ALICE);
    listingTime(BOB);
    ask(ALICE, new Message(JOBS.type(), new Struct().set("show_flags", 1)));

    assertThat(fullListings).hasValue(3);
  }

  @Test
  void anyChangeThroughTheGatewayEmptiesIt() throws Exception {
    listingTime(ALICE);
    ask(BOB, CHANGE);
    listingTime(ALICE);

    assertThat(fullListings).hasValue(2);
  }

  @Test
  void aClientWithItsOwnCopyIsToldThatNothingChanged() throws Exception {
    listingTime(ALICE);

    assertThat(
            ask(ALICE, new Message(JOBS.type(), new Struct().set("last_update", 101)))
                .number("return_code"))
        .isEqualTo(1900);
  }

  @Test
  void queriesThatArriveMeanwhileShareOneThatSeesTheirChange() throws Exception {
    held = new CountDownLatch(1);
    Socket early = begin(site.signed(ALICE, NEW, JOBS).encode());
    await(() -> controller.received.size() == 1);
    lastChange.set(200);
    List<Socket> later = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      later.add(begin(site.signed(ALICE, NEW, JOBS).encode()));
    }
    await(() -> status().load().rememberedCredentials() == 11);
    held.countDown();

    assertThat(finish(early)).isNotNull();
    for (Socket socket : later) {
      assertThat(TestSite.decode(finish(socket)).body().number("last_update")).isEqualTo(201);
    }
    assertThat(controller.received).hasSizeLessThan(6);
  }
}
