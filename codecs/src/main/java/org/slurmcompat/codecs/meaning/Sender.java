package org.slurmcompat.codecs.meaning;

import java.nio.file.Path;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.layout.Type;

/**
 * The user whose request, or whose request's reply, is being translated.
 *
 * @param accounts the accounts that slurmdbd shows this user, where a reply needs them
 * @param uids the uid of each user's name on this host, or NO_VAL
 * @param siteConf the path of the site's slurm.conf, where a job needs it
 * @param nodeCommands the directory that a job's PATH gets first
 * @param nodesBindTasks whether the site has a task plugin that binds tasks to CPUs
 */
public record Sender(
    long uid,
    long gid,
    AccountTree accounts,
    ToLongFunction<String> uids,
    @Nullable String siteConf,
    @Nullable String nodeCommands,
    boolean nodesBindTasks) {
  public Sender(long uid, long gid) {
    this(uid, gid, AccountTree.UNKNOWN, name -> Type.Scalar.U32.noVal());
  }

  public Sender(long uid, long gid, AccountTree accounts, ToLongFunction<String> uids) {
    this(uid, gid, accounts, uids, null, null, true);
  }

  public Sender at(Path slurmConf, @Nullable Path commands, boolean bindsTasks) {
    return new Sender(
        uid,
        gid,
        accounts,
        uids,
        slurmConf.toAbsolutePath().toString(),
        commands == null ? null : commands.toString(),
        bindsTasks);
  }
}
