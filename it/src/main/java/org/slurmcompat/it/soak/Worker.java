package org.slurmcompat.it.soak;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.it.lab.User;
import org.slurmcompat.it.soak.Attempt.Route;

/** One terminal of a user, in which random commands follow each other until a deadline. */
record Worker(int number, User user, Map<Route, Shell> routes, long seed, Instant deadline)
    implements Callable<List<Attempt>> {

  /** The longest command takes 42 s, and may take 60 s more to fail. */
  static final Duration PATIENCE = Duration.ofSeconds(150);

  @Override
  public List<Attempt> call() throws InterruptedException {
    Random random = new Random(seed);
    List<Work> choices = new ArrayList<>(List.of(Work.values()));
    choices.addAll(List.of(Work.BATCH, Work.BATCH, Work.STEP));
    if (user != User.ROOT) {
      choices.remove(Work.NEW_ACCOUNT);
    }
    List<Attempt> attempts = new ArrayList<>();
    while (Instant.now().isBefore(deadline)) {
      String name = "w%d-%d".formatted(number, attempts.size());
      attempts.add(attempt(name, choices.get(random.nextInt(choices.size())), random));
      Thread.sleep(random.nextInt(1000));
    }
    return attempts;
  }

  private Attempt attempt(String name, Work work, Random random) {
    Route route =
        switch (random.nextInt(8)) {
          case 0 -> Route.DIRECT;
          case 1 -> Route.PASSED_ON;
          default -> Route.TRANSLATED;
        };
    Work.Script script = work.script(name, random);
    Shell shell = requireNonNull(routes.get(route)).within(PATIENCE);
    Instant start = Instant.now();
    Result result = shell.run(user, "set -o pipefail; " + script.text());
    return new Attempt(
        name,
        work,
        user,
        route,
        Span.since(start),
        result.exit(),
        result.out().equals(script.output()),
        result.err());
  }
}
