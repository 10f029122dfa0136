package org.slurmcompat.gateway.launch;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.gateway.pipeline.Interpreter;
import org.slurmcompat.gateway.pipeline.Rejection;

/**
 * The parts of a header by which one node passes a request on to others, and returns their answers.
 */
final class Fanout {
  private Fanout() {}

  /** The node's header, naming the further nodes that the command's did. */
  static Header request(Header asked, Header plain) {
    Header.Forward given = asked.forward();
    Header.Forward forward =
        given == null
            ? null
            : new Header.Forward(
                given.count(),
                given.nodes(),
                given.timeoutMillis(),
                given.treeWidth(),
                null,
                Math.max(1, given.treeDepth()));
    return new Header(
        plain.release(), 0, 0, plain.type(), plain.bodyLength(), forward, List.of(), null);
  }

  /** The command's header, with the further nodes' answers. */
  static Header reply(Interpreter node, Header answered, Header plain) {
    IntUnaryOperator code =
        number ->
            (int)
                node.forClient(
                        Rejection.returnCode(Integer.toUnsignedLong(number)), answered.release())
                    .body()
                    .number("return_code");
    List<Header.Returned> returned =
        answered.returned().stream()
            .map(
                one ->
                    new Header.Returned(
                        code.applyAsInt(one.error()),
                        one.type() == Header.Returned.RESPONSE_FORWARD_FAILED
                            ? one.type()
                            : Header.Returned.RESPONSE_SLURM_RC,
                        one.node(),
                        code.applyAsInt(one.returnCode())))
            .toList();
    return new Header(
        plain.release(), 0, 0, plain.type(), plain.bodyLength(), null, returned, null);
  }
}
