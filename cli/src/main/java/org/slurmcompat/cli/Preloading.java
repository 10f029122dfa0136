package org.slurmcompat.cli;

import java.util.Set;
import org.slurmcompat.codecs.layout.Layouts;

/** Lets a second processor do what a user's first command would otherwise wait for later. */
final class Preloading {
  private static final Set<String> COMMANDS = Set.of("prepare", "personal");

  private Preloading() {}

  static void startFor(String[] arguments) {
    if (arguments.length > 0 && COMMANDS.contains(arguments[0])) {
      Thread thread = new Thread(Preloading::load, "preloading");
      thread.setDaemon(true);
      thread.start();
    }
  }

  private static void load() {
    // The search for a resource that no jar has opens them all, as that for a logger will.
    ClassLoader.getSystemResource("absent");
    Layouts.shipped();
  }
}
