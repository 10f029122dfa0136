package org.slurmcompat.it.lab;

import java.util.Locale;

/** The hosts of a site. Every cluster has its own network, so all use the same addresses. */
public enum Host {
  LOGIN(10),
  CTL(2),
  BACKUP(3),
  N1(11),
  N2(12),
  N3(13),
  /** The controller of a second cluster, whose nodes follow. */
  FAR(20),
  F1(21),
  F2(22);

  private final int number;

  Host(int number) {
    this.number = number;
  }

  public String ipv4() {
    return "10.77.0." + number;
  }

  public String ipv6() {
    return "fd77::" + number;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
