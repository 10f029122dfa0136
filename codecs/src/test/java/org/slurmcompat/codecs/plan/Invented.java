package org.slurmcompat.codecs.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HexFormat;
import java.util.Map;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.matrix.Release;

/** The record R of a small layout, translated between 22.05 ("old") and 24.11 ("new"). */
final class Invented {
  static final Direction REQUEST_TO_OLD = Direction.request(Release.V24_11, Release.V22_05);
  static final Direction REQUEST_TO_NEW = Direction.request(Release.V22_05, Release.V24_11);
  static final Direction REPLY_TO_OLD = Direction.reply(Release.V24_11, Release.V22_05);
  static final Direction REPLY_TO_NEW = Direction.reply(Release.V22_05, Release.V24_11);

  private final Layouts layouts;

  Invented(String layout) {
    layouts = new Layouts(Map.of("x.layout", layout));
  }

  Plan plan(Direction direction) {
    return Plan.of(
        layouts,
        layouts.record("R", direction.from()),
        layouts.record("R", direction.to()),
        direction);
  }

  /** Bytes are written in hexadecimal, with spaces anywhere. */
  void translates(Direction direction, String source, String expected) {
    assertThat(translate(direction, source)).isEqualTo(expected.replace(" ", ""));
  }

  void refuses(Direction direction, String source, String reason) {
    assertThatThrownBy(() -> translate(direction, source))
        .isInstanceOf(Refusal.class)
        .hasMessageStartingWith(reason);
  }

  void findsMalformed(Direction direction, String source, String reason) {
    assertThatThrownBy(() -> translate(direction, source))
        .isInstanceOf(MalformedMessage.class)
        .hasMessageContaining(reason);
  }

  private String translate(Direction direction, String source) {
    byte[] body = HexFormat.of().parseHex(source.replace(" ", ""));
    return HexFormat.of()
        .formatHex(plan(direction).translate(body, new Sender(7, 8)).toByteArray());
  }
}
