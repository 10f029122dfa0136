package org.slurmcompat.codecs.meaning;

import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.Table;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** The switches of a filter of associations, which are flags from 24.11. */
public final class AssociationSwitches extends FilterSwitches {
  private static final String TABLE = "AssociationFilterFlags";

  public AssociationSwitches() {
    super(TABLE);
  }

  /** A filter with just these switches on, in whichever form the release has. */
  public static Struct filter(Release release, String... switches) {
    Table table = Layouts.shipped().table(TABLE);
    Struct filter = new Struct();
    long flags = 0;
    for (String name : switches) {
      filter.set(name, 1);
      flags |= table.number(name, release);
    }
    return filter.set("flags", flags);
  }
}
