package org.slurmcompat.codecs.meaning;

/** The flags of a shared licence, or a change to them. */
public final class ResourceFlagChange extends FlagChange {
  public ResourceFlagChange() {
    super("ResourceFlags");
  }
}
