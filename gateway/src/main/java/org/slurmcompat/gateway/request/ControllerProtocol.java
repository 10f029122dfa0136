package org.slurmcompat.gateway.request;

import io.netty.channel.Channel;
import java.nio.ByteBuffer;
import java.util.List;
import org.slurmcompat.gateway.net.Protocol;

/** Slurm's ordinary RPC: a request and its reply on one connection. It takes any opening. */
public record ControllerProtocol(Core core, List<Service> services) implements Protocol {
  @Override
  public boolean opensWith(ByteBuffer opening) {
    return true;
  }

  @Override
  public void serve(Channel channel) {
    new ClientConnection(core, channel, services).start();
  }
}
