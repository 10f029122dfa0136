package org.slurmcompat.gateway.observe;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The reasons of the gateway's own for which it refuses requests. */
public final class Health {
  /** How long a refusal counts whose cause cannot be checked again. */
  private static final Duration REMEMBERED_FOR = Duration.ofSeconds(30);

  private record Fault(String text, long nanos) {}

  private final List<Supplier<Optional<String>>> checks = new CopyOnWriteArrayList<>();
  private final Set<String> seenByChecks = new HashSet<>();
  private volatile @Nullable Fault last;

  /** Adds a check, which names the fault for as long as it lasts. It may block. */
  public void watch(Supplier<Optional<String>> check) {
    checks.add(check);
  }

  /** A request was refused for this reason. */
  public void refused(String text) {
    last = new Fault(text, System.nanoTime());
  }

  /** Whether a request was refused so since this reading of {@link System#nanoTime}. */
  public boolean hasRefusedSince(long nanos) {
    Fault fault = last;
    return fault != null && fault.nanos - nanos >= 0;
  }

  /** This blocks. A fault that a check has seen is over as soon as that check passes. */
  public synchronized List<String> faults() {
    List<String> faults = new ArrayList<>();
    checks.forEach(check -> check.get().ifPresent(faults::add));
    seenByChecks.addAll(faults);
    Fault fault = last;
    if (fault != null
        && System.nanoTime() - fault.nanos < REMEMBERED_FOR.toNanos()
        && !seenByChecks.contains(fault.text)) {
      faults.add(fault.text);
    }
    return faults;
  }
}
