package org.slurmcompat.gateway.net;

import io.netty.channel.Channel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Counts the gateway's sockets against the number of files that it may open. */
public final class Descriptors {
  /** What Java and the gateway's own files take. */
  private static final int OTHER_FILES = 100;

  private static final Pattern LIMIT = Pattern.compile("Max open files +(\\d+)");

  private final long limit;
  private final AtomicInteger sockets = new AtomicInteger();

  Descriptors() throws IOException {
    Matcher line = LIMIT.matcher(Files.readString(Path.of("/proc/self/limits")));
    limit = line.find() ? Long.parseLong(line.group(1)) : Long.MAX_VALUE;
  }

  void count(Channel channel) {
    sockets.incrementAndGet();
    Channels.whenClosed(channel, sockets::decrementAndGet);
  }

  /** Present while the last quarter is in use, which is kept for the work that has begun. */
  public Optional<String> shortage() {
    return sockets.get() + OTHER_FILES > limit - limit / 4
        ? Optional.of(remedy())
        : Optional.empty();
  }

  String remedy() {
    return "the gateway may open %d files, and has run short of them; raise its ulimit -n or LimitNOFILE"
        .formatted(limit);
  }
}
