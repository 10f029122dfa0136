package org.slurmcompat.it.soak;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Daemon;
import org.slurmcompat.it.lab.Host;
import org.slurmcompat.it.soak.Disturbance.Action;
import org.slurmcompat.it.soak.Disturbance.Target;

/** Restarts and kills daemons, one at a time. It draws from a deck, so every kind has its turn. */
final class Disturber {
  /** A short drain, so that a stop cuts some steps. */
  static final List<String> GATEWAY_OPTIONS =
      List.of("--state-dir", "/lab/soak/state", "--drain", "3");

  private record Card(Target target, Action action) {}

  private final Cluster cluster;
  private final Random random;
  private final Deque<Card> deck = new ArrayDeque<>();

  Disturber(Cluster cluster, long seed) {
    this.cluster = cluster;
    this.random = new Random(seed);
  }

  /** Returns when the daemon listens again. */
  Disturbance disturb(boolean spareTheGateway) throws InterruptedException {
    Card card = draw();
    while (spareTheGateway && card.target == Target.GATEWAY) {
      card = draw();
    }
    Daemon daemon = daemon(card.target);
    String[] options =
        card.target == Target.GATEWAY ? GATEWAY_OPTIONS.toArray(String[]::new) : new String[0];
    Instant start = Instant.now();
    if (card.action == Action.REPLACED) {
      daemon.replace(options);
    } else {
      if (card.action == Action.KILLED) {
        daemon.kill();
      } else {
        daemon.stop();
      }
      Thread.sleep(random.nextInt(3000));
      daemon.start(options);
    }
    return new Disturbance(card.target, card.action, Span.since(start));
  }

  private Card draw() {
    if (deck.isEmpty()) {
      List<Card> cards = new ArrayList<>();
      for (Target target : Target.values()) {
        int copies = target == Target.GATEWAY ? 2 : 1;
        cards.addAll(Collections.nCopies(copies, new Card(target, Action.RESTARTED)));
        cards.addAll(Collections.nCopies(copies, new Card(target, Action.KILLED)));
      }
      cards.addAll(Collections.nCopies(5, new Card(Target.GATEWAY, Action.REPLACED)));
      Collections.shuffle(cards, random);
      deck.addAll(cards);
    }
    return deck.remove();
  }

  private Daemon daemon(Target target) {
    return switch (target) {
      case GATEWAY -> cluster.gateway();
      case SLURMCTLD -> cluster.controller();
      case SLURMD -> cluster.daemon("slurmd", random.nextBoolean() ? Host.N1 : Host.N2);
      case SLURMDBD -> cluster.daemon("slurmdbd", Host.CTL);
    };
  }
}
