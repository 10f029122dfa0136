package org.slurmcompat.gateway.observe;

import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.Release;

/** Writes one line for each request that was not served, up to a rate for each user. */
public final class RefusalLog {
  private static final int LINES_PER_WINDOW = 20;
  private static final long WINDOW_MILLIS = 10_000;
  private static final int MAX_CAUSE_LENGTH = 400;
  private static final Pattern NOT_TEXT = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  /**
   * A request that was not served, as far as it is known.
   *
   * @param uid null unless a credential proved it
   * @param summary the cause as {@code compat status} may show it to any user
   */
  public record Entry(
      @Nullable Long uid,
      @Nullable Release client,
      @Nullable Release controller,
      @Nullable String message,
      String cause,
      String summary) {}

  private static final class Window {
    long end;
    int lines;
    long left;
  }

  private final Usage usage;
  private final Clock clock;
  private final Consumer<String> log;
  private final Map<Optional<Long>, Window> windows = new HashMap<>();

  public RefusalLog(Usage usage, Clock clock, Consumer<String> log) {
    this.usage = usage;
    this.clock = clock;
    this.log = log;
  }

  public void add(Entry entry) {
    if (entry.client != null) {
      usage.refusal(entry.client, known(entry.message), oneLine(entry.summary));
    }
    admit(entry.uid)
        .ifPresent(
            leftOut ->
                log.accept(
                    "refused uid=%s client=%s controller=%s message=%s: %s%s"
                        .formatted(
                            known(entry.uid),
                            known(entry.client),
                            known(entry.controller),
                            known(entry.message),
                            oneLine(entry.cause),
                            leftOut == 0
                                ? ""
                                : " (%d earlier lines of this uid were left out)"
                                    .formatted(leftOut))));
  }

  /** If a line may be written, how many were left out before it. */
  private synchronized OptionalLong admit(@Nullable Long uid) {
    Window window = windows.computeIfAbsent(Optional.ofNullable(uid), unused -> new Window());
    if (clock.millis() >= window.end) {
      window.end = clock.millis() + WINDOW_MILLIS;
      window.lines = 0;
    }
    if (window.lines == LINES_PER_WINDOW) {
      window.left++;
      return OptionalLong.empty();
    }
    window.lines++;
    long leftOut = window.left;
    window.left = 0;
    return OptionalLong.of(leftOut);
  }

  private static String known(@Nullable Object value) {
    return Objects.toString(value, "unknown");
  }

  private static String oneLine(String text) {
    return NOT_TEXT
        .matcher(text.substring(0, Math.min(text.length(), MAX_CAUSE_LENGTH)))
        .replaceAll("?");
  }
}
