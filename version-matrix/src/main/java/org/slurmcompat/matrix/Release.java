package org.slurmcompat.matrix;

import java.util.Arrays;
import java.util.Optional;

/** A Slurm release series, oldest first. Maintenance releases share their series' protocol. */
public enum Release {
  V19_05(34, 32),
  V20_02(35, 33),
  V20_11(36, 34),
  V21_08(37, 35),
  V22_05(38, 36),
  V23_02(39, 37),
  V23_11(40, 38),
  V24_05(41, 39),
  V24_11(42, 39),
  V25_05(43, 40),
  V25_11(44, 41),
  V26_05(45, 42);

  private final int number;
  private final int oldestAcceptedNumber;

  Release(int number, int oldestAcceptedNumber) {
    this.number = number;
    this.oldestAcceptedNumber = oldestAcceptedNumber;
  }

  public static Release oldest() {
    return values()[0];
  }

  public static Release newest() {
    return values()[values().length - 1];
  }

  /** Reads a series as Slurm spells it, such as {@code 24.11}. */
  public static Release parse(String series) {
    return Arrays.stream(values())
        .filter(release -> release.toString().equals(series))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "unknown Slurm release '%s'; known releases are %s"
                        .formatted(series, Arrays.toString(values()))));
  }

  /** Finds the release that writes this version in its message headers. */
  public static Optional<Release> ofProtocol(int protocol) {
    return Arrays.stream(values()).filter(release -> release.protocol() == protocol).findFirst();
  }

  /** The number in libslurm's soname, which is also the high byte of the protocol version. */
  public int number() {
    return number;
  }

  public int protocol() {
    return number << 8;
  }

  /** Whether a daemon of this release reads messages from {@code peer} without help. */
  public boolean accepts(Release peer) {
    return peer.number >= oldestAcceptedNumber && peer.number <= number;
  }

  /** Empty for the newest. */
  public Optional<Release> next() {
    return Arrays.stream(values()).filter(this::isBefore).findFirst();
  }

  public boolean isAtLeast(Release other) {
    return number >= other.number;
  }

  public boolean isBefore(Release other) {
    return number < other.number;
  }

  @Override
  public String toString() {
    return name().substring(1).replace('_', '.');
  }
}
