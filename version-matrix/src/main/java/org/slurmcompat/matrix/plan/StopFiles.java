package org.slurmcompat.matrix.plan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.ConfRoot;
import org.slurmcompat.matrix.conf.ConfText;

/** Each stop's configuration files, in a directory for each stop. No file is ever replaced. */
final class StopFiles {
  /** Holds, under their whole paths, the included files that lie outside slurm.conf's directory. */
  private static final String ELSEWHERE = "elsewhere";

  private record Copy(Path original, ConfText text) {}

  private final Path directory;
  private final Path slurmConf;
  private final ConfRoot root;
  private final Map<Path, Copy> copies = new LinkedHashMap<>();

  StopFiles(Path directory, Path slurmConf, ConfRoot root) {
    this.directory = directory.toAbsolutePath().normalize();
    this.slurmConf = slurmConf.toAbsolutePath().normalize();
    this.root = root;
  }

  Path placeOf(Release stop, Path original) {
    Path file = original.toAbsolutePath().normalize();
    Path home = slurmConf.resolveSibling("");
    Path top = file.startsWith(root.directory()) ? root.directory() : Path.of("/");
    return directory
        .resolve(stop.toString())
        .resolve(
            file.startsWith(home)
                ? home.relativize(file)
                : Path.of(ELSEWHERE).resolve(top.relativize(file)));
  }

  void add(Release stop, Map<Path, ConfText> texts) throws IOException {
    Path own = directory.resolve(stop.toString());
    if (Files.exists(own, LinkOption.NOFOLLOW_LINKS)) {
      throw new IOException(own + " exists already; delete it, or name another directory");
    }
    texts.forEach((file, text) -> copies.put(placeOf(stop, file), new Copy(file, text)));
  }

  /** A copy is no more open than its original, which may hold a password. */
  void write() throws IOException {
    for (Map.Entry<Path, Copy> each : copies.entrySet()) {
      Set<PosixFilePermission> mode =
          Files.getPosixFilePermissions(root.real(each.getValue().original()));
      mode.add(PosixFilePermission.OWNER_WRITE);
      try {
        Files.createDirectories(each.getKey().resolveSibling(""));
        Files.createFile(each.getKey(), PosixFilePermissions.asFileAttribute(mode));
        Files.writeString(each.getKey(), each.getValue().text().bytes(), ISO_8859_1);
      } catch (FileSystemException failure) {
        throw new IOException(
            "cannot write %s: is %s yours?".formatted(each.getKey(), directory), failure);
      }
    }
  }
}
