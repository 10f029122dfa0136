package org.slurmcompat.gateway.personal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.SlurmCommands;

/** Commands with Slurm's names that run a client's commands through whatever gateway they need. */
public final class Wrappers {
  /** It tells libexec/enter what the directory wraps. */
  private static final String MARKER = ".compat-wrappers";

  private static final String MARK = "# Written by compat wrap.";

  private Wrappers() {}

  /** Writes one for each Slurm command in {@code client}, and returns their names. */
  public static List<String> write(
      Product product, Path client, Path into, @Nullable Path slurmConf, @Nullable Path plugstacks)
      throws IOException {
    Path commands = client.toAbsolutePath().normalize();
    List<String> names = commandsIn(commands);
    List<String> lacking =
        SlurmCommands.NAMES.stream().filter(name -> !names.contains(name)).toList();
    for (String name : names) {
      if (Files.exists(into.resolve(name), LinkOption.NOFOLLOW_LINKS)
          && !isWrapper(into.resolve(name))) {
        throw new IOException(
            into.resolve(name)
                + " exists and is not from compat; choose another directory with --into");
      }
    }
    try {
      Files.createDirectories(into);
      place(
          into.resolve(MARKER), commands + "\n" + line(slurmConf) + line(plugstacks), "rw-r--r--");
      for (String name : names) {
        place(
            into.resolve(name),
            script(product, into.toAbsolutePath().normalize().resolve(name)),
            "rwxr-xr-x");
      }
      for (String name : lacking) {
        if (isWrapper(into.resolve(name))) {
          Files.delete(into.resolve(name));
        }
      }
    } catch (FileSystemException e) {
      throw new IOException(
          "cannot write in %s: %s; choose a directory that you can write and the nodes can read with --into"
              .formatted(
                  into,
                  Objects.requireNonNullElse(
                      e.getReason(),
                      e instanceof FileAlreadyExistsException
                          ? "it is a file"
                          : "Permission denied")),
          e);
    }
    return names;
  }

  private static String line(@Nullable Path path) {
    return (path == null ? "" : path.toAbsolutePath()) + "\n";
  }

  private static List<String> commandsIn(Path directory) throws IOException {
    if (Files.exists(directory.resolve(MARKER))) {
      throw new IOException(
          directory + " holds wrappers; name the directory of the Slurm commands themselves");
    }
    if (directory.toString().contains("\n")) {
      throw new IOException("the path of the commands must not hold a line break");
    }
    List<String> names =
        SlurmCommands.NAMES.stream().filter(name -> isCommand(directory.resolve(name))).toList();
    if (names.isEmpty()) {
      boolean isPrefix =
          SlurmCommands.NAMES.stream()
              .anyMatch(name -> isCommand(directory.resolve("bin").resolve(name)));
      throw new IOException(
          "%s has no Slurm commands; name %s"
              .formatted(
                  directory,
                  isPrefix
                      ? directory.resolve("bin")
                      : "the directory that holds sbatch and squeue"));
    }
    return names;
  }

  private static boolean isCommand(Path file) {
    return Files.isRegularFile(file) && Files.isExecutable(file);
  }

  private static boolean isWrapper(Path file) throws IOException {
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(64), ISO_8859_1).contains(MARK);
    }
  }

  /** It names its own place, since it may be reached through a link. */
  private static String script(Product product, Path wrapper) {
    return """
        #!/bin/bash -p
        %s
        _compat_root=%s
        . "$_compat_root/libexec/enter" || exit 2
        _compat_program=%s
        _compat_unwrap
        _compat_enter "${0##*/}" "$_compat_program" "$@"
        """
        .formatted(MARK, quoted(product.root()), quoted(wrapper));
  }

  private static String quoted(Path path) {
    return "'" + path.toString().replace("'", "'\\''") + "'";
  }

  private static void place(Path file, String text, String permissions) throws IOException {
    RunFiles.replace(file, text);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(permissions));
  }
}
