package org.slurmcompat.codecs.meaning;

/** The reasons of {@code sacct --reason}. */
public final class JobReasonList extends DecimalList {
  public JobReasonList() {
    super("JobReason");
  }
}
