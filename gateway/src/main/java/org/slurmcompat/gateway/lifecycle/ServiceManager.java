package org.slurmcompat.gateway.lifecycle;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.gateway.net.Transport;

/**
 * What systemd has passed to this process, by the protocols of sd_listen_fds(3) and sd_notify(3).
 *
 * @param notifySocket where to say that the gateway serves
 */
public record ServiceManager(Sockets sockets, @Nullable String notifySocket) {
  public static final ServiceManager NONE = new ServiceManager(Sockets.NONE, null);

  private static final Logger LOG = LoggerFactory.getLogger(ServiceManager.class);
  private static final int FIRST_DESCRIPTOR = 3;

  public static ServiceManager of(Map<String, String> environment) {
    boolean isForUs =
        Long.toString(ProcessHandle.current().pid()).equals(environment.get("LISTEN_PID"));
    int count = isForUs ? Integer.parseInt(environment.getOrDefault("LISTEN_FDS", "0")) : 0;
    List<String> names = List.of(environment.getOrDefault("LISTEN_FDNAMES", "").split(":", -1));
    Map<Boolean, List<Integer>> areForNodes =
        IntStream.range(FIRST_DESCRIPTOR, FIRST_DESCRIPTOR + count)
            .boxed()
            .collect(
                Collectors.partitioningBy(
                    descriptor -> descriptor - FIRST_DESCRIPTOR == names.indexOf("nodes")));
    return new ServiceManager(
        new Sockets(requireNonNull(areForNodes.get(false)), requireNonNull(areForNodes.get(true))),
        environment.get("NOTIFY_SOCKET"));
  }

  public void ready(Transport transport) {
    if (notifySocket != null) {
      try {
        transport
            .unixSockets()
            .sendDatagram(notifySocket.replaceFirst("^@", "\0"), "READY=1")
            .join();
      } catch (CompletionException e) {
        LOG.warn(
            "cannot tell the service manager that the gateway serves: {}", Transport.reason(e));
      }
    }
  }
}
