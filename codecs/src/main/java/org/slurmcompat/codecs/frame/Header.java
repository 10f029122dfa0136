package org.slurmcompat.codecs.frame;

import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.Release;

/**
 * A message's header. No credential covers it, except for the type.
 *
 * @param messageIndex on the wire up to 21.08, where only message aggregation sets it
 * @param type the message type's number in {@code release}
 * @param forward the further nodes that the receiver is to pass the message to
 * @param returned those nodes' answers, in a reply
 * @param origin where a forwarded message first came from
 */
public record Header(
    Release release,
    int flags,
    int messageIndex,
    int type,
    int bodyLength,
    @Nullable Forward forward,
    List<Returned> returned,
    @Nullable InetSocketAddress origin) {

  /** The credential is under the accounting key. */
  public static final int GLOBAL_AUTH_KEY = 0x1;

  /** The message opens a connection to slurmdbd. */
  public static final int DBD_CONNECTION = 0x2;

  /** From 23.02: no auth block follows. */
  public static final int NO_AUTH = 0x40;

  /** From 23.11: the forward block holds signed node addresses. */
  public static final int PACKED_ADDRESSES = 0x80;

  private static final int RESPONSE_JOB_STEP_CREATE = 5002;

  /** The nodes to forward to. {@code addresses} exists from 23.11, {@code treeDepth} from 24.11. */
  public record Forward(
      int count,
      @Nullable String nodes,
      int timeoutMillis,
      int treeWidth,
      @Nullable String addresses,
      int treeDepth) {
    /** Leaves out the addresses, which are a credential. */
    @Override
    public String toString() {
      return "Forward[%d nodes]".formatted(count);
    }
  }

  /** One node's answer: a return code, or word that the node was not reached. */
  public record Returned(
      int error, int type, @Nullable String node, int returnCode, @Nullable String text) {
    public static final int RESPONSE_SLURM_RC = 8001;
    public static final int RESPONSE_SLURM_RC_MSG = 8002;
    public static final int RESPONSE_FORWARD_FAILED = 9001;

    public Returned(int error, int type, @Nullable String node, int returnCode) {
      this(error, type, node, returnCode, null);
    }
  }

  public Header {
    returned = List.copyOf(returned);
  }

  /** The header of a plain request or reply. */
  public static Header of(Release release, int type, int bodyLength) {
    return new Header(release, 0, 0, type, bodyLength, null, List.of(), null);
  }

  public Header withFlags(int newFlags) {
    return new Header(release, newFlags, messageIndex, type, bodyLength, forward, returned, origin);
  }

  public Header withBodyLength(int newLength) {
    return new Header(release, flags, messageIndex, type, newLength, forward, returned, origin);
  }

  /** A newer controller grants a step in the protocol of its oldest node, and keeps the flag. */
  public boolean hasAuthBlock() {
    return (flags & NO_AUTH) == 0
        || (release.isBefore(Release.V23_02) && type != RESPONSE_JOB_STEP_CREATE);
  }

  public int returnCount() {
    return returned.size();
  }
}
