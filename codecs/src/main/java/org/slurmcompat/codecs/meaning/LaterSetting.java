package org.slurmcompat.codecs.meaning;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.matrix.Release;

/**
 * A text of the job description that every release carries, but that older controllers pass over in
 * silence, and then report success.
 */
public final class LaterSetting implements Meaning {
  private record Setting(String name, Release since, boolean inUpdatesOnly) {}

  private static final Map<String, Setting> BY_FIELD =
      Map.of(
          "mail_user", new Setting("updating MailUser", Release.V20_02, true),
          "std_err", new Setting("updating StdErr", Release.V23_02, true),
          "std_in", new Setting("updating StdIn", Release.V23_02, true),
          "mcs_label", new Setting("updating MCSLabel", Release.V25_05, true),
          "extra", new Setting("--extra", Release.V23_02, false));

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    Setting setting = Objects.requireNonNull(BY_FIELD.get(crossing.fieldName()));
    Release to = crossing.to();
    if (crossing.from().isBefore(setting.since) || to.isAtLeast(setting.since)) {
      return Optional.empty();
    }
    SourceField field = crossing.read(crossing.fieldName());
    Direction direction = crossing.direction();
    JobPurpose purpose = JobPurpose.of(crossing);
    return Optional.of(
        Rule.value(
            row -> {
              String text = row.text(field);
              if (text != null && (!setting.inUpdatesOnly || purpose.isUpdate(row))) {
                throw direction.lacking(setting.name, release -> release.isAtLeast(setting.since));
              }
              return text;
            }));
  }
}
