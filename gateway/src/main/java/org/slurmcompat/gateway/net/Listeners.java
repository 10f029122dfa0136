package org.slurmcompat.gateway.net;

import io.netty.channel.Channel;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Tells which process of this host listens where. All who ask while a reading is under way share
 * the next one, so the cost per question falls as the load rises.
 */
public final class Listeners {
  /** How many readings it takes to trust that a socket is not listed. */
  private static final int LOOKS = 4;

  private final Transport transport;
  private final Executor reader = Transport.pool("listeners", 1);
  private final Queue<Consumer<ListenerTable>> questions = new ConcurrentLinkedQueue<>();

  public Listeners(Transport transport) {
    this.transport = transport;
  }

  public CompletableFuture<Optional<Listener>> find(int port, long uid) {
    return look(table -> table.find(port, uid), Optional::isPresent, LOOKS);
  }

  /** Those of these listeners that have closed. */
  public CompletableFuture<Set<Listener>> closedAmong(Collection<Listener> listeners) {
    Set<Listener> unseen = new HashSet<>(listeners);
    return look(
        table -> {
          unseen.removeIf(table::lists);
          return unseen;
        },
        Set::isEmpty,
        LOOKS);
  }

  /**
   * Connects to this very socket, and fails as {@code UNREACHABLE} if it has closed. One that is
   * still listed once the connection stands cannot have left its port to another meanwhile.
   */
  public CompletableFuture<Channel> connect(Listener listener) {
    return transport
        .connect(listener.address())
        .thenCompose(
            channel ->
                closedAmong(List.of(listener))
                    .handleAsync(
                        (closed, thrown) -> {
                          if (thrown == null && closed.isEmpty()) {
                            return channel;
                          }
                          Channels.close(channel);
                          throw thrown != null
                              ? new CompletionException(Futures.cause(thrown))
                              : new Failure(Failure.Kind.UNREACHABLE, "the command has ended");
                        },
                        channel.eventLoop()));
  }

  private <T> CompletableFuture<T> look(
      Function<ListenerTable, T> question, Predicate<T> isSure, int looks) {
    CompletableFuture<ListenerTable> reading = new CompletableFuture<>();
    CompletableFuture<T> answer = reading.thenApply(question);
    questions.add(reading::complete);
    reader.execute(this::answerAll);
    return answer.thenCompose(
        found ->
            looks == 1 || isSure.test(found)
                ? CompletableFuture.completedFuture(found)
                : look(question, isSure, looks - 1));
  }

  /** The table is read after the last of these questions was asked. */
  private void answerAll() {
    List<Consumer<ListenerTable>> asked = new ArrayList<>();
    for (Consumer<ListenerTable> next = questions.poll(); next != null; next = questions.poll()) {
      asked.add(next);
    }
    ListenerTable table = new ListenerTable();
    asked.forEach(question -> question.accept(table));
  }
}
