package org.slurmcompat.it.sweep;

import java.util.stream.Stream;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.Vocabulary;

/** A line for the slurm.conf of those clusters of a sweep whose release knows it. */
public record ConfLine(String key, String value) {
  static ConfLine parse(String text) {
    String[] keyAndValue = text.split("=", 2);
    if (keyAndValue.length < 2 || Vocabulary.key(keyAndValue[0]).isEmpty()) {
      throw new IllegalArgumentException("give Key=Value, with a key of slurm.conf");
    }
    return new ConfLine(keyAndValue[0], keyAndValue[1]);
  }

  /** Whether that release has the key, and each plugin or flag of the value. */
  boolean isKnownTo(Release release) {
    return Stream.concat(
            Vocabulary.key(key).stream(),
            Stream.of(value.split(",", -1)).flatMap(item -> Vocabulary.item(key, item).stream()))
        .allMatch(row -> row.worksIn(release));
  }

  String text() {
    return key + "=" + value;
  }
}
