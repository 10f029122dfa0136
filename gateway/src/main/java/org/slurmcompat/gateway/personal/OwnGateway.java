package org.slurmcompat.gateway.personal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The personal gateway that a command may need. It can start while the way is still being chosen,
 * since each of the two takes a start of Java. Closing it ends one that was started in vain.
 */
final class OwnGateway implements AutoCloseable {
  private final Product product;
  private final Path scope;
  private final Path site;
  private final long user;
  private @Nullable GatewayStart start;

  /** The gateway runs for at least as long as the process {@code user}. */
  OwnGateway(Product product, Path scope, Path site, long user) {
    this.user = user;
    this.product = product;
    this.scope = scope;
    this.site = site;
  }

  /** Starts it, unless it runs or is starting. Empty if it does not serve yet. */
  Optional<Slot.Running> start() throws IOException {
    if (start != null) {
      return Optional.empty();
    }
    Slot slot = Slot.forSite(scope, site);
    slot.addUser(user);
    Optional<Slot.Running> running = slot.running();
    if (running.isEmpty()) {
      start = new GatewayStart(product, slot, site);
    }
    return running;
  }

  /** Returns when it serves. */
  Slot.Running serving() throws IOException, InterruptedException {
    Optional<Slot.Running> running = start();
    return running.isPresent() ? running.get() : requireNonNull(start).await();
  }

  @Override
  public void close() {
    if (start != null) {
      start.close();
    }
  }
}
