package org.slurmcompat.codecs.plan;

import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.RecordLayout;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.codecs.value.Sink;
import org.slurmcompat.codecs.value.WireBytes;

/** The translation of one message body from one release to another. Safe to share. */
public final class Plan {
  private final Converter converter;
  private final int slotCount;
  private final List<Loss> losses;

  private Plan(Converter converter, Compilation compilation) {
    this.converter = converter;
    this.slotCount = compilation.slots().count();
    this.losses = List.copyOf(compilation.losses());
  }

  /** Compiles the body of a message that both releases have. */
  public static Plan ofMessage(Layouts layouts, String message, Direction direction) {
    return of(
        layouts,
        layouts.body(message, direction.from()),
        layouts.body(message, direction.to()),
        direction);
  }

  public static Plan of(
      Layouts layouts, RecordLayout source, RecordLayout target, Direction direction) {
    Compilation compilation =
        new Compilation(layouts, direction, new Slots(), new LinkedHashSet<>(), new ArrayDeque<>());
    return new Plan(RecordCompiler.compile(compilation, source, target), compilation);
  }

  /**
   * Translates a whole body.
   *
   * @throws MalformedMessage if the fields do not end at its last byte
   * @throws Refusal if it is a request that would lose something
   */
  public Sink translate(byte[] body, Sender sender) {
    // Newer releases' records are larger; room for that saves copying a long listing again.
    Sink out = new Sink(body.length + body.length / 4 + 256);
    WireBytes.requireEnd(converter.convert(new Run(body, out, slotCount, sender), 0), body.length);
    return out;
  }

  /** What the source release can say and the target cannot. */
  public List<Loss> losses() {
    return losses;
  }
}
