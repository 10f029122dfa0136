package org.slurmcompat.it.fuzz;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.recording.RecordedFrame;
import org.slurmcompat.codecs.recording.Recording;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/** Seeds from the recordings in {@code fixtures/}. */
final class Recorded {
  private Recorded() {}

  /** A message as it was on the wire, and as it was read. */
  record Sent(RecordedFrame wire, Frame frame) {}

  /** The longest message of each type and release, among those that are quick to mutate. */
  static Collection<Sent> oneOfEachKind(int maxBytes) throws IOException {
    Map<String, Sent> longest = new TreeMap<>();
    for (Path file : Target.files("fixtures", ".json")) {
      if (!Lab.root().relativize(file).toString().matches("fixtures/[\\d.]+/.*")) {
        continue;
      }
      Recording recording = Recording.read(file);
      Release release = SlurmVersion.parse(recording.client()).release();
      recording.exchanges().stream()
          .flatMap(exchange -> Stream.of(exchange.request(), exchange.reply()))
          .filter(wire -> wire != null && wire.bytes().length <= maxBytes)
          .map(wire -> new Sent(wire, wire.frame(release)))
          .forEach(
              sent ->
                  longest.merge(
                      sent.frame.header().release() + " " + sent.frame.header().type(),
                      sent,
                      BinaryOperator.maxBy(
                          Comparator.comparing(each -> each.frame.body().length))));
    }
    return longest.values();
  }
}
