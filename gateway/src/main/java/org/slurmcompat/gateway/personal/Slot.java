package org.slurmcompat.gateway.personal;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.slurmcompat.codecs.auth.ThisProcess;

/**
 * The directory of one personal gateway, which is also its working directory and its state
 * directory. The next gateway for the same site uses it again, and so takes up what was carried.
 */
public record Slot(Path path) {
  private static final String PREFIX = "gateway-";

  /** A gateway that serves. */
  public record Running(Slot slot, ProcessHandle process, int port) {}

  /** The first that is free, or in which a gateway serves this host's network. */
  static Slot forSite(Path scope, Path site) throws IOException {
    for (int number = 0; ; number++) {
      Slot slot =
          new Slot(
              scope.resolve("%s%s-%d".formatted(PREFIX, RunFiles.digest(site.toString()), number)));
      Files.createDirectories(slot.users());
      if (slot.running().isPresent() || !slot.isTaken()) {
        return slot;
      }
    }
  }

  /** Whether a gateway has it, be that one starting, ending, or in a container of its own. */
  boolean isTaken() throws IOException {
    try (FileChannel lock = openLock()) {
      return lock.tryLock() == null;
    }
  }

  public static List<Running> runningIn(Path scope) throws IOException {
    return allIn(scope).stream().flatMap(slot -> slot.running().stream()).toList();
  }

  static List<Slot> allIn(Path scope) throws IOException {
    return RunFiles.entries(scope, PREFIX).stream().map(Slot::new).toList();
  }

  /**
   * After a reboot or a kill, the number in the file may be any process's. A killed gateway loses
   * "exe" first, and has its directory and port until its memory is freed.
   */
  Optional<Running> running() {
    try {
      long pid = Long.parseLong(Files.readString(ready()).strip());
      Path process = Path.of("/proc", Long.toString(pid));
      return Files.isSameFile(process.resolve("cwd"), path)
              && Files.exists(process.resolve("exe"))
              && Files.isSameFile(process.resolve("ns/net"), Path.of("/proc/self/ns/net"))
          ? ProcessHandle.of(pid)
              .flatMap(handle -> lastPort().map(port -> new Running(this, handle, port)))
          : Optional.empty();
    } catch (IOException | NumberFormatException none) {
      return Optional.empty();
    }
  }

  /** The commands of a gateway that has died still dial this. */
  public Optional<Integer> lastPort() {
    try {
      return Optional.of(Integer.parseInt(Files.readString(path.resolve("port")).strip()));
    } catch (IOException | NumberFormatException none) {
      return Optional.empty();
    }
  }

  void announce(int port) throws IOException {
    RunFiles.replace(path.resolve("port"), port + "\n");
    RunFiles.replace(ready(), ProcessHandle.current().pid() + "\n");
  }

  /** From now on no new command takes this gateway. */
  void withdraw() throws IOException {
    Files.deleteIfExists(ready());
  }

  /** Keeps the gateway running for as long as this process does. */
  void addUser(long pid) throws IOException {
    Files.writeString(users().resolve(Long.toString(pid)), "");
  }

  /** Whether any command that came this way still runs. It forgets those that do not. */
  boolean hasUsers() throws IOException {
    boolean found = false;
    for (Path user : RunFiles.entries(users(), "")) {
      if (isOwnProcess(String.valueOf(user.getFileName()))) {
        found = true;
      } else {
        Files.deleteIfExists(user);
      }
    }
    return found;
  }

  static boolean isOwnProcess(String pid) {
    try {
      return Integer.toUnsignedLong((int) Files.getAttribute(Path.of("/proc", pid), "unix:uid"))
          == ThisProcess.UID;
    } catch (IOException ended) {
      return false;
    }
  }

  FileChannel openLock() throws IOException {
    return FileChannel.open(path.resolve("lock"), CREATE, WRITE);
  }

  public Path log() {
    return path.resolve("log");
  }

  Path mungeKey() {
    return path.resolve("own.key");
  }

  /** Beside the scopes, since a socket's path must be short. */
  Path mungeSocket() {
    return path.resolve(
            "../../munged-"
                + RunFiles.digest(path.getName(path.getNameCount() - 2) + "/" + path.getFileName()))
        .normalize();
  }

  private Path ready() {
    return path.resolve("ready");
  }

  private Path users() {
    return path.resolve("users");
  }
}
