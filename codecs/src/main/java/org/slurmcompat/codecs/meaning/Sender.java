package org.slurmcompat.codecs.meaning;

import java.util.function.ToLongFunction;
import org.slurmcompat.codecs.layout.Type;

/**
 * The user whose request, or whose request's reply, is being translated.
 *
 * @param accounts the accounts that slurmdbd shows this user, where a reply needs them
 * @param uids the uid of each user's name on this host, or NO_VAL
 */
public record Sender(long uid, long gid, AccountTree accounts, ToLongFunction<String> uids) {
  public Sender(long uid, long gid) {
    this(uid, gid, AccountTree.UNKNOWN, name -> Type.Scalar.U32.noVal());
  }
}
