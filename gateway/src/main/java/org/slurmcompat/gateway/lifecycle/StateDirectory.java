package org.slurmcompat.gateway.lifecycle;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.auth.ThisProcess;
import org.slurmcompat.gateway.site.PrivateFolder;
import org.slurmcompat.matrix.HostPort;

/**
 * Where one gateway after another keeps what must outlast a process.
 *
 * @param isGiven false for the directory that a gateway picks by itself, which a reboot may empty
 */
public record StateDirectory(Path path, boolean isGiven) {
  /**
   * The given one, or else one of this user's among the temporary files, for this host and port.
   */
  public static StateDirectory of(@Nullable Path given, HostPort listen) throws IOException {
    if (given != null) {
      return new StateDirectory(given, true);
    }
    Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    // A container with a read-only root still has the second.
    Path own = ownFolderIn(Files.isWritable(temporary) ? temporary : Path.of("/dev/shm"));
    // Hosts and containers may share their temporary files. A socket's path must be short.
    CRC32 place = new CRC32();
    place.update(
        (String.join("", Files.readAllLines(Path.of("/proc/sys/kernel/hostname"))) + listen.host())
            .getBytes(UTF_8));
    return new StateDirectory(
        own.resolve("%d-%08x".formatted(listen.port(), place.getValue())), false);
  }

  /** This user's folder in a directory in which anyone may have made one of that name. */
  public static Path ownFolderIn(Path shared) throws IOException {
    Path own = PrivateFolder.in(shared, "slurm-compat-" + ThisProcess.UID);
    if (Integer.toUnsignedLong((int) Files.getAttribute(own, "unix:uid", LinkOption.NOFOLLOW_LINKS))
            != ThisProcess.UID
        || !PosixFilePermissions.toString(
                Files.getPosixFilePermissions(own, LinkOption.NOFOLLOW_LINKS))
            .equals("rwx------")) {
      throw new IOException(
          "%s is not this user's alone; remove it, or name another directory with --state-dir or, for a personal gateway, COMPAT_RUNTIME_DIR"
              .formatted(own));
    }
    return own;
  }
}
