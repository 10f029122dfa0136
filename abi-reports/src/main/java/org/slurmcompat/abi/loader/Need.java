package org.slurmcompat.abi.loader;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A library that {@code by} names, and the file that the loader would take for it. */
public record Need(Loaded by, String name, Optional<Loaded> found) {
  /** The name without the directory that it may have. */
  public String baseName() {
    return name.substring(name.lastIndexOf('/') + 1);
  }

  /** The symbol versions whose absence from the library makes the loader give up. */
  public List<String> missingVersions() {
    // A library without any versions only draws a warning.
    Set<String> offered = found.map(file -> file.linkage().definedVersions()).orElse(Set.of());
    return by.linkage().neededVersions().getOrDefault(name, Set.of()).stream()
        .filter(version -> !offered.isEmpty() && !offered.contains(version))
        .toList();
  }
}
