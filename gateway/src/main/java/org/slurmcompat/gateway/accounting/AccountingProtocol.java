package org.slurmcompat.gateway.accounting;

import io.netty.channel.Channel;
import java.nio.ByteBuffer;
import java.util.concurrent.Executor;
import org.slurmcompat.codecs.frame.AccountingFrame;
import org.slurmcompat.gateway.net.Protocol;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.request.Core;

/** The persistent connections of sacct, sacctmgr and sreport. */
public final class AccountingProtocol implements Protocol {
  private final Core core;
  private final DaemonReleases releases = new DaemonReleases();
  private final Executor blocking = Transport.pool("accounting", 4);

  public AccountingProtocol(Core core) {
    this.core = core;
  }

  @Override
  public boolean opensWith(ByteBuffer opening) {
    return AccountingFrame.isType(opening.getChar(opening.position() + Integer.BYTES));
  }

  @Override
  public void serve(Channel channel) {
    new Session(core, releases, blocking, Link.on(channel, core.limits().idle())).start();
  }
}
