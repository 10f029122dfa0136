package org.slurmcompat.codecs.meaning;

import java.util.List;
import java.util.Optional;

/** Six settings that had a field each in 19.05 are bits of {@code conf_flags} from 20.02. */
public final class ConfigSwitches implements Meaning {
  private static final String FLAGS = "conf_flags";

  private record Switch(String field, long bit, long off, long on) {}

  private static final List<Switch> SWITCHES =
      List.of(
          // FastSchedule=2 became SlurmdParameters=config_overrides.
          new Switch("fast_schedule", 0x1, 1, 2),
          new Switch("acctng_store_job_comment", 0x2, 0, 1),
          new Switch("disable_root_jobs", 0x4, 0, 1),
          new Switch("use_spec_resources", 0x8, 0, 1),
          new Switch("use_pam", 0x10, 0, 1),
          new Switch("track_wckey", 0x20, 0, 1));

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.has(crossing.fieldName())) {
      return Optional.empty();
    }
    if (crossing.fieldName().equals(FLAGS)) {
      return Optional.of(gather(crossing));
    }
    SourceField flags = crossing.read(FLAGS);
    return SWITCHES.stream()
        .filter(each -> each.field().equals(crossing.fieldName()))
        .findFirst()
        .map(
            each ->
                Rule.number(row -> (row.number(flags) & each.bit()) != 0 ? each.on() : each.off()));
  }

  private static Rule gather(Crossing crossing) {
    List<SourceField> fields = SWITCHES.stream().map(each -> crossing.read(each.field())).toList();
    return Rule.number(
        row -> {
          long flags = 0;
          for (int i = 0; i < fields.size(); i++) {
            if (row.number(fields.get(i)) == SWITCHES.get(i).on()) {
              flags |= SWITCHES.get(i).bit();
            }
          }
          return flags;
        });
  }
}
