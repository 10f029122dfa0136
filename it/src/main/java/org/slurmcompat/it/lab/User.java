package org.slurmcompat.it.lab;

import java.util.Locale;

/** The accounts that every host has. */
public enum User {
  ROOT,
  /** SlurmUser. */
  SLURM,
  ALICE,
  BOB;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
