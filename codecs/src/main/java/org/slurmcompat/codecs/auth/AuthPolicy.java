package org.slurmcompat.codecs.auth;

/**
 * What the site's slurm.conf says about credentials.
 *
 * @param slurmUid SlurmUser, whom the controller runs as
 * @param slurmdUid SlurmdUser, whom the node daemons run as
 * @param blockNullHash refuse an empty payload
 * @param blockZeroHash refuse a payload that holds only the message type
 */
public record AuthPolicy(
    long slurmUid, long slurmdUid, boolean blockNullHash, boolean blockZeroHash) {

  boolean isDaemon(long uid) {
    return uid == 0 || uid == slurmUid || uid == slurmdUid;
  }

  boolean blocks(PayloadKind kind) {
    return (kind == PayloadKind.EMPTY && blockNullHash)
        || (kind == PayloadKind.TYPE && blockZeroHash);
  }
}
