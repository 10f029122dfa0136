package org.slurmcompat.codecs.meaning;

/** The switches of a filter of accounts, which are flags from 24.05. */
public final class AccountSwitches extends FilterSwitches {
  public AccountSwitches() {
    super("AccountFilterFlags");
  }
}
