package org.slurmcompat.codecs;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads a secret, or says in one line why not. */
public final class KeyFile {
  /** A thousand times what mungekey writes at most. */
  private static final int MAX_BYTES = 1 << 20;

  private KeyFile() {}

  /** Names the file in errors as {@code what}, such as "the MUNGE key". */
  public static byte[] read(String what, Path file, int minBytes) throws IOException {
    String subject = what + " " + file;
    byte[] secret;
    try (InputStream in = Files.newInputStream(file)) {
      secret = in.readNBytes(MAX_BYTES + 1);
    } catch (NoSuchFileException e) {
      throw new IOException(subject + " does not exist", e);
    } catch (AccessDeniedException e) {
      throw new IOException(subject + " cannot be read: permission denied", e);
    } catch (IOException e) {
      throw new IOException(subject + " cannot be read: " + e.getMessage(), e);
    }
    if (secret.length < minBytes) {
      throw new IOException(
          "%s is too short: %d bytes, where %d are needed"
              .formatted(subject, secret.length, minBytes));
    }
    if (secret.length > MAX_BYTES) {
      throw new IOException(subject + " is too large to be a key: above 1 MiB");
    }
    return secret;
  }
}
