package org.slurmcompat.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/** Shows on standard error that a long scan is alive. A short one stays silent. */
final class Progress implements LongConsumer, AutoCloseable {
  private static final long QUIET_NANOS = Duration.ofSeconds(2).toNanos();
  private static final long TERMINAL_NANOS = Duration.ofMillis(200).toNanos();
  private static final long LOG_NANOS = Duration.ofSeconds(10).toNanos();

  private final PrintWriter err;
  private final boolean terminal;
  private final LongSupplier clock;
  private long due;
  private boolean shown;

  @SuppressWarnings("SystemConsoleNull") // Its successor, Console.isTerminal, needs Java 22.
  Progress(PrintWriter err) {
    this(err, System.console() != null, System::nanoTime);
  }

  Progress(PrintWriter err, boolean terminal, LongSupplier clock) {
    this.err = err;
    this.terminal = terminal;
    this.clock = clock;
  }

  @Override
  public void accept(long files) {
    long now = clock.getAsLong();
    if (files == 1) {
      due = now + QUIET_NANOS;
    } else if (now - due >= 0) {
      due = now + (terminal ? TERMINAL_NANOS : LOG_NANOS);
      shown = true;
      err.printf(
          Locale.ROOT, terminal ? "\r\033[K%,d files scanned" : "%,d files scanned%n", files);
      err.flush();
    }
  }

  @Override
  public void close() {
    if (shown && terminal) {
      err.print("\r\033[K");
      err.flush();
    }
  }
}
