package org.slurmcompat.codecs.layout;

import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.ReleaseSpan;
import org.slurmcompat.matrix.SlurmVersion;

/**
 * A message that the gateway translates.
 *
 * @param record the name of its body's record, or null for an empty body
 * @param commands the commands that send it, in words
 * @param since the maintenance release that added it, where its series began without it
 * @param emulation the class that answers it for a controller that lacks it
 */
public record MessageLayout(
    String name,
    Kind kind,
    @Nullable String record,
    ReleaseSpan span,
    String commands,
    @Nullable SlurmVersion since,
    @Nullable String emulation) {

  /** What a message does. A request that changes something is never sent twice. */
  public enum Kind {
    READS,
    CHANGES,
    REPLY
  }

  static MessageLayout parse(Line line) {
    boolean isReply = line.word(0).equals("reply");
    Kind kind = isReply ? Kind.REPLY : null;
    String commands = "";
    SlurmVersion since = null;
    String emulation = null;
    for (int i = 3; i < line.words().size(); i++) {
      switch (line.word(i)) {
        case "reads" -> kind = Kind.READS;
        case "changes" -> kind = Kind.CHANGES;
        case "by" -> commands = Line.unquote(line.word(++i));
        case "since" -> since = SlurmVersion.parse(line.word(++i));
        case "emulated" -> emulation = line.word(++i);
        default -> throw line.error("unknown word " + line.word(i));
      }
    }
    if (kind == null || isReply != (kind == Kind.REPLY)) {
      throw line.error("a request, and only a request, either reads or changes");
    }
    String record = line.word(2).equals("-") ? null : line.word(2);
    return new MessageLayout(line.word(1), kind, record, line.span(), commands, since, emulation);
  }

  /** Whether it belongs on a connection to slurmdbd, and not on one to the controller. */
  public boolean isAccounting() {
    return name.startsWith("DBD_") || name.contains("PERSIST_");
  }

  public boolean isRequest() {
    return kind != Kind.REPLY;
  }
}
