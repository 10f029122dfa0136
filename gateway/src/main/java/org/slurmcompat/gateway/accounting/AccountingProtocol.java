package org.slurmcompat.gateway.accounting;

import io.netty.channel.Channel;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.slurmcompat.codecs.frame.AccountingFrame;
import org.slurmcompat.gateway.clusters.ClusterDirectory;
import org.slurmcompat.gateway.clusters.Entrances;
import org.slurmcompat.gateway.net.Channels;
import org.slurmcompat.gateway.net.Protocol;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.pipeline.Core;
import org.slurmcompat.gateway.pipeline.Emulator;

/** The persistent connections of sacct, sacctmgr and sreport. */
public final class AccountingProtocol implements Protocol {
  /**
   * What all sessions share.
   *
   * @param blocking for translations that look up users
   * @param onChange runs when a session has changed what the controller may show
   */
  record Shared(
      Core core,
      Emulator emulator,
      DaemonReleases releases,
      ClusterDirectory directory,
      Entrances entrances,
      Executor blocking,
      Runnable onChange) {}

  private final Shared shared;
  private final Set<Session> sessions = ConcurrentHashMap.newKeySet();

  public AccountingProtocol(
      Core core,
      Emulator emulator,
      DaemonReleases releases,
      ClusterDirectory directory,
      Entrances entrances,
      Runnable onChange) {
    shared =
        new Shared(
            core,
            emulator,
            releases,
            directory,
            entrances,
            Transport.pool("accounting", 4),
            onChange);
  }

  @Override
  public boolean opensWith(ByteBuffer opening) {
    return AccountingFrame.isType(opening.getChar(opening.position() + Integer.BYTES));
  }

  @Override
  public void serve(Channel channel) {
    Session session = new Session(shared, Link.fromClient(channel, shared.core.limits().idle()));
    sessions.add(session);
    Channels.whenClosed(channel, () -> sessions.remove(session));
    session.start();
  }

  public boolean hasSessions() {
    return !sessions.isEmpty();
  }

  /** Whether a stop would discard a change that somebody has yet to confirm. */
  public boolean holdsUncommittedChange() {
    return sessions.stream().anyMatch(Session::hasUncommittedChange);
  }

  /** Ends the sessions that only wait at a prompt. sacctmgr connects again by itself. */
  public void endResting() {
    sessions.stream().filter(Session::isResting).forEach(Session::end);
  }
}
