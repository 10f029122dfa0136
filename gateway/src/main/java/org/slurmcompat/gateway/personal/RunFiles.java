package org.slurmcompat.gateway.personal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.slurmcompat.gateway.lifecycle.StateDirectory;
import org.slurmcompat.gateway.site.PrivateFolder;

/**
 * A user's files on one host. libexec/enter makes a directory, a scope, for each group of the user
 * and each step of a job, and names it HOST@GID or HOST@GID@JOB.STEP.
 */
public final class RunFiles {
  /** A scope in which nothing has happened for so long, and no gateway runs, is of an ended job. */
  private static final Duration ABANDONED_AFTER = Duration.ofHours(1);

  private RunFiles() {}

  /** Those of this host. */
  public static List<Path> scopes(Map<String, String> environment) throws IOException {
    String named = environment.getOrDefault("COMPAT_RUNTIME_DIR", "");
    Path temporary = Path.of("/tmp");
    Path base =
        StateDirectory.ownFolderIn(
            !named.isEmpty()
                ? Path.of(named)
                : Files.isWritable(temporary) ? temporary : Path.of("/dev/shm"));
    String host = Files.readAllLines(Path.of("/proc/sys/kernel/hostname")).get(0);
    return entries(base, host + "@");
  }

  public static boolean isOfJob(Path scope) {
    return String.valueOf(scope.getFileName()).matches(".*@.*@.*");
  }

  /** Makes the next command choose its way again. */
  public static void forgetWays(Path scope) throws IOException {
    for (Path way : entries(scope, "way-")) {
      Files.deleteIfExists(way);
    }
  }

  /** A job's gateway is killed with its step, and cannot remove its own files. */
  static void removeEndedJobs(Map<String, String> environment) throws IOException {
    long oldest = System.currentTimeMillis() - ABANDONED_AFTER.toMillis();
    for (Path scope : scopes(environment)) {
      if (isOfJob(scope)
          && scope.toFile().lastModified() < oldest
          && Slot.runningIn(scope).isEmpty()) {
        try {
          Slot.allIn(scope).forEach(slot -> slot.mungeSocket().toFile().delete());
          PrivateFolder.delete(scope);
        } catch (NoSuchFileException | UncheckedIOException removedByAnother) {
          // Several jobs may start at once.
        }
      }
    }
  }

  static List<Path> entries(Path directory, String prefix) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files
          .filter(file -> String.valueOf(file.getFileName()).startsWith(prefix))
          .sorted()
          .toList();
    }
  }

  /** Commands may be reading the file. */
  static void replace(Path file, String text) throws IOException {
    Path draft = Files.createTempFile(requireNonNull(file.getParent()), ".", "");
    Files.move(Files.writeString(draft, text), file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** A short name for a long one. */
  static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().substring(0, 8);
  }
}
