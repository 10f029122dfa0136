package org.slurmcompat.it.lab;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The clusters that all tests of a run share. They end with the run. */
public final class Lab {
  private record Kind(Installation installation, Spec spec) {}

  private static final Map<Kind, Cluster> SHARED = new HashMap<>();

  private Lab() {}

  /** The root of the checkout. */
  public static Path root() {
    return Path.of(System.getProperty("project.root", "")).toAbsolutePath();
  }

  /** A running cluster of this kind. Undo what you change in it, and do not close it. */
  public static synchronized Cluster shared(Installation installation, Spec spec) {
    return SHARED.computeIfAbsent(
        new Kind(installation, spec), unused -> Cluster.start(installation, spec));
  }

  /** The unpacked tarball to run, as a path below the checkout; empty for the checkout's build. */
  public static String product() {
    return System.getenv().getOrDefault("LAB_PRODUCT", "");
  }
}
