package org.slurmcompat.codecs.meaning;

/**
 * The user whose request, or whose request's reply, is being translated.
 *
 * @param accounts the accounts that slurmdbd shows this user, where a reply needs them
 */
public record Sender(long uid, long gid, AccountTree accounts) {
  public Sender(long uid, long gid) {
    this(uid, gid, AccountTree.UNKNOWN);
  }
}
