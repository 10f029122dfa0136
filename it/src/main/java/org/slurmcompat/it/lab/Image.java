package org.slurmcompat.it.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A root file system that {@code it/lab/image} builds, and how a container of it starts. */
record Image(Suite suite, boolean systemd) {
  private static final String SCRIPTS = "/opt/project/it/lab/inside/";
  private static final Map<Image, String> TAGS = new ConcurrentHashMap<>();

  static Image plain(Suite suite) {
    return new Image(suite, false);
  }

  static Image withSystemd(Suite suite) {
    return new Image(suite, true);
  }

  /** Its name in the engine, which has it afterwards. */
  String tag() {
    return TAGS.computeIfAbsent(this, Image::build);
  }

  String[] firstProcess() {
    return systemd
        ? new String[] {SCRIPTS + "init-systemd", toString()}
        : new String[] {"tini", "--", SCRIPTS + "init", toString()};
  }

  private String build() {
    try {
      Process builder =
          new ProcessBuilder(Lab.root().resolve("it/lab/image").toString(), toString())
              .redirectError(Redirect.INHERIT)
              .start();
      String tag = new String(builder.getInputStream().readAllBytes(), UTF_8).strip();
      if (tag.isEmpty()) {
        throw new IOException("the image of Debian " + this + " could not be built");
      }
      return tag;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  @Override
  public String toString() {
    return systemd ? suite + "-systemd" : suite.toString();
  }
}
