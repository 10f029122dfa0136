package org.slurmcompat.codecs.layout;

import java.util.Locale;
import java.util.stream.Stream;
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
    Route route,
    Purpose purpose,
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

  /** Where a request goes. For a reply, the way that it may take beside the controller's answer. */
  public enum Route {
    CONTROLLER,
    SLURMDBD,
    NODE,
    /** The gateway answers it in the controller's place. */
    GATEWAY,
    /** Unasked, to a waiting salloc, srun or sattach. */
    CALLBACK,
    /** From srun to the tasks that wait at a barrier of PMI-1. */
    BARRIER
  }

  /** What a request is for, where the gateway has more to do than to translate it. */
  public enum Purpose {
    PLAIN,
    /** It submits a script, which may run commands of its own. */
    SUBMISSION,
    /** It asks for nodes, and names ports for callbacks. */
    ALLOCATION,
    /** It asks about the allocation in which a step is to run. */
    LOOKUP,
    /** It asks for a step's credential, and names a port for callbacks. */
    STEP,
    /** It asks for the credential with which files are copied to nodes. */
    BROADCAST,
    /** It asks where a step runs, and the command may then dial those nodes. */
    LOCATING,
    /** Its reply may be cached. */
    LISTING,
    /** Its reply says where the controllers of clusters are, and the command may dial them. */
    CLUSTERS,
    /** It asks a single node, and the command prints a text in the answer. */
    REPORT,
    /** It ends a transaction of slurmdbd. */
    COMMIT;

    /** Whether a command that gets its answer may go on to dial nodes. */
    public boolean leadsToNodes() {
      return this == STEP || this == BROADCAST || this == LOCATING;
    }
  }

  static MessageLayout parse(Line line) {
    boolean isReply = line.word(0).equals("reply");
    Kind kind = isReply ? Kind.REPLY : null;
    Route route = Route.CONTROLLER;
    Purpose purpose = Purpose.PLAIN;
    String commands = "";
    SlurmVersion since = null;
    String emulation = null;
    for (int i = 3; i < line.words().size(); i++) {
      switch (line.word(i)) {
        case "reads" -> kind = Kind.READS;
        case "changes" -> kind = Kind.CHANGES;
        case "via" -> route = named(Route.values(), line, ++i);
        case "for" -> purpose = named(Purpose.values(), line, ++i);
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
    return new MessageLayout(
        line.word(1), kind, route, purpose, record, line.span(), commands, since, emulation);
  }

  private static <E extends Enum<E>> E named(E[] values, Line line, int index) {
    return Stream.of(values)
        .filter(value -> value.name().toLowerCase(Locale.ROOT).equals(line.word(index)))
        .findFirst()
        .orElseThrow(() -> line.error("unknown word " + line.word(index)));
  }

  public boolean isRequest() {
    return kind != Kind.REPLY;
  }
}
