package org.slurmcompat.codecs.meaning;

/** The flags of a QOS, or a change to them. */
public final class QosFlagChange extends FlagChange {
  public QosFlagChange() {
    super("QosFlags");
  }
}
