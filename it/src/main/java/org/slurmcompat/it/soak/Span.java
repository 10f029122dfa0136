package org.slurmcompat.it.soak;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** A stretch of time. It prints in UTC, as the daemons' logs do. */
record Span(Instant start, Instant end) {
  static Span since(Instant start) {
    return new Span(start, Instant.now());
  }

  boolean overlaps(Span other) {
    return !start.isAfter(other.end) && !other.start.isAfter(end);
  }

  Span extendedBy(Duration more) {
    return new Span(start, end.plus(more));
  }

  @Override
  public String toString() {
    return timeOfDay(start) + " to " + timeOfDay(end);
  }

  private static LocalTime timeOfDay(Instant instant) {
    return LocalTime.ofInstant(instant, ZoneOffset.UTC).truncatedTo(ChronoUnit.MILLIS);
  }
}
