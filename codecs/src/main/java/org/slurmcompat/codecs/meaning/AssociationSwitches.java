package org.slurmcompat.codecs.meaning;

/** The switches of a filter of associations, which are flags from 24.11. */
public final class AssociationSwitches extends FilterSwitches {
  public AssociationSwitches() {
    super("AssociationFilterFlags");
  }
}
