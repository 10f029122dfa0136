package org.slurmcompat.it.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The Debian releases that the lab has an image of. */
public enum Suite {
  BULLSEYE,
  BOOKWORM,
  TRIXIE;

  /** The image that has Java, and the libraries that installation prefixes may use. */
  static final Suite TOOLS = BOOKWORM;

  private static final Map<Suite, String> IMAGES = new ConcurrentHashMap<>();

  String image() {
    return IMAGES.computeIfAbsent(this, Suite::build);
  }

  private String build() {
    try {
      Process builder =
          new ProcessBuilder(Lab.root().resolve("it/lab/image").toString(), toString())
              .redirectError(Redirect.INHERIT)
              .start();
      String image = new String(builder.getInputStream().readAllBytes(), UTF_8).strip();
      if (image.isEmpty()) {
        throw new IOException("the image of Debian " + this + " could not be built");
      }
      return image;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
