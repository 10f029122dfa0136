package org.slurmcompat.cli;

import java.lang.reflect.Field;
import java.util.List;
import org.slurmcompat.abi.diff.AbiRules;
import org.slurmcompat.codecs.layout.Layouts;

/** Lets a second processor do what a short command would otherwise wait for later. */
final class Preloading {
  private Preloading() {}

  static void startFor(String[] arguments) {
    switch (arguments.length == 0 ? "" : arguments[0]) {
      case "prepare", "personal" -> start(Preloading::forGateway);
      case "abi" -> start(Preloading::forDiff);
      default -> {}
    }
  }

  private static void start(Runnable work) {
    Thread thread = new Thread(work, "preloading");
    thread.setDaemon(true);
    thread.start();
  }

  private static void forGateway() {
    // The search for a resource that no jar has opens them all, as that for a logger will.
    ClassLoader.getSystemResource("absent");
    Layouts.shipped();
  }

  private static void forDiff() {
    // Java makes a class for each kind of annotation, which no start-up cache holds.
    for (Class<?> options : List.of(AbiDiffCommand.class, ReportOptions.class)) {
      for (Field field : options.getDeclaredFields()) {
        field.getAnnotations();
      }
    }
    // This reads the rules' texts, and the locale's way to write a number.
    var unused = "%d".formatted(AbiRules.BOOK.all().size());
  }
}
