package org.slurmcompat.it.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.dockerjava.api.exception.ConflictException;
import com.github.dockerjava.api.exception.InternalServerErrorException;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.Capability;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.testcontainers.containers.BindMode;
import org.testcontainers.containers.GenericContainer;

/**
 * A container of one site. Scripts reach it over a socket in the site's directory, because an exec
 * through the engine costs some thirty times more.
 */
final class Container {
  private static final AtomicInteger SCRIPTS = new AtomicInteger();

  private final GenericContainer<?> container;
  private final SiteDirectory site;
  private final Path shellSocket;
  private final SocketChannel lease;

  /**
   * Starts a container.
   *
   * @param network {@code none} or {@code container:ID}
   * @param processes {@code container:ID}, or empty for a process table of its own
   */
  Container(Image image, SiteDirectory site, String network, String processes) {
    this.site = site;
    container = new GenericContainer<>(image.tag());
    container
        .withImagePullPolicy(unused -> false)
        .withNetworkMode(network)
        .withFileSystemBind(site.path().toString(), "/lab", BindMode.READ_WRITE)
        .withFileSystemBind(site.logs().toString(), "/var/log/lab", BindMode.READ_WRITE)
        .withFileSystemBind(Lab.root().toString(), "/opt/project", BindMode.READ_ONLY)
        .withCommand(image.firstProcess())
        .withCreateContainerCmdModifier(
            create ->
                // The capabilities are for the namespaces that stand for the site's hosts, and for
                // root to see other users' descriptors, as on a real host.
                Objects.requireNonNull(create.withName(site.name() + "-" + image).getHostConfig())
                    .withCapAdd(Capability.SYS_ADMIN, Capability.NET_ADMIN, Capability.SYS_PTRACE)
                    .withSecurityOpts(List.of("apparmor=unconfined"))
                    .withPidMode(processes)
                    .withPidsLimit(-1L)
                    .withAutoRemove(true));
    if (image.suite() == Suite.TOOLS) {
      Installation.prefixes()
          .map(Path::toString)
          .forEach(prefix -> container.withFileSystemBind(prefix, prefix, BindMode.READ_ONLY));
    }
    container.start();
    shellSocket = site.path().resolve("sockets/" + image);
    lease = awaitSocket(site.path().resolve("sockets/" + image + ".lease"));
    try {
      awaitSocket(shellSocket).close();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static SocketChannel awaitSocket(Path socket) {
    return Poll.until("the socket " + socket, () -> tryToConnect(socket), Optional::isPresent)
        .orElseThrow();
  }

  private static Optional<SocketChannel> tryToConnect(Path socket) {
    try {
      return Optional.of(SocketChannel.open(UnixDomainSocketAddress.of(socket)));
    } catch (IOException notYet) {
      return Optional.empty();
    }
  }

  String id() {
    return container.getContainerId();
  }

  Path shellSocket() {
    return shellSocket;
  }

  /** Stores the script as a file, and runs {@code interpreter} on that file as root. */
  Result run(String interpreter, String script) {
    String stem = "scripts/" + SCRIPTS.incrementAndGet();
    try (SocketChannel shell = SocketChannel.open(UnixDomainSocketAddress.of(shellSocket))) {
      site.write(stem, script);
      // Pipes would keep us waiting for whatever the script leaves running.
      String line =
          "f=/lab/%s; mask=$(umask); umask 0; : >$f.out >$f.err; umask $mask; %s $f </dev/null >>$f.out 2>>$f.err; echo $?; exit\n"
              .formatted(stem, interpreter);
      Channels.newOutputStream(shell).write(("exec 2>/dev/null; " + line).getBytes(UTF_8));
      String exit = new BufferedReader(Channels.newReader(shell, UTF_8)).readLine();
      if (exit == null) {
        throw new IOException("the container of " + site.name() + " has ended");
      }
      take(stem);
      return new Result(Integer.parseInt(exit), take(stem + ".out"), take(stem + ".err"));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private String take(String name) throws IOException {
    Path file = site.path().resolve(name);
    String text = new String(Files.readAllBytes(file), UTF_8);
    Files.delete(file);
    return text;
  }

  void remove() {
    try (lease) {
      container.getDockerClient().killContainerCmd(id()).exec();
      container.stop();
    } catch (NotFoundException | ConflictException alreadyEnding) {
      // The engine removes a container that has ended.
    } catch (InternalServerErrorException failure) {
      // Podman's answer when that removal overtakes its own kill.
      if (!String.valueOf(failure.getMessage()).contains("no such container")) {
        throw failure;
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
