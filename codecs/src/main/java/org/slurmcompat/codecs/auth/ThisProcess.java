package org.slurmcompat.codecs.auth;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The effective ids, from the kernel: Java 17's UnixSystem calls a uid without a name root. */
public final class ThisProcess {
  private static final Path STATUS = Path.of("/proc/self/status");

  public static final long UID = effective("Uid");
  static final long GID = effective("Gid");

  private ThisProcess() {}

  private static long effective(String field) {
    try {
      Matcher line =
          Pattern.compile("\n" + field + ":\t\\d+\t(\\d+)")
              .matcher(Files.readString(STATUS, ISO_8859_1));
      if (!line.find()) {
        throw new IOException(STATUS + " names no " + field);
      }
      return Long.parseLong(line.group(1));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
