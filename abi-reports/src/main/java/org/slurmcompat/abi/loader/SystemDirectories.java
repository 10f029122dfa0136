package org.slurmcompat.abi.loader;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.slurmcompat.abi.files.Root;

/** Where a system's loader looks last: the directories of ld.so.conf, then the built-in ones. */
final class SystemDirectories {
  private static final Map<String, String> MULTIARCH =
      Map.of(
          "x86-64", "x86_64-linux-gnu",
          "x86-32", "i386-linux-gnu",
          "arm-64", "aarch64-linux-gnu",
          "ppc-64", "powerpc64le-linux-gnu",
          "riscv-64", "riscv64-linux-gnu",
          "s390-64be", "s390x-linux-gnu");
  private static final int MAX_CONF_BYTES = 1 << 20;

  private final Root root;
  private final Set<Path> read = new HashSet<>();
  private final Set<String> configured = new LinkedHashSet<>();

  SystemDirectories(Root root) throws IOException {
    this.root = root;
    read("/etc/ld.so.conf");
  }

  /** What {@code $LIB} stands for on the various distributions. */
  static List<String> libNames(String architecture) {
    return MULTIARCH.containsKey(architecture)
        ? List.of("lib/" + MULTIARCH.get(architecture), "lib64", "lib")
        : List.of("lib64", "lib");
  }

  List<String> of(String architecture) {
    Set<String> directories = new LinkedHashSet<>(configured);
    for (String lib : libNames(architecture)) {
      directories.addAll(List.of("/" + lib, "/usr/" + lib));
    }
    return List.copyOf(directories);
  }

  private void read(String name) throws IOException {
    Optional<Path> file = root.find(name).filter(Files::isRegularFile).filter(Files::isReadable);
    if (file.isEmpty() || !read.add(file.get())) {
      return;
    }
    String text;
    try (InputStream in = Files.newInputStream(file.get())) {
      text = new String(in.readNBytes(MAX_CONF_BYTES), UTF_8);
    }
    for (String line : text.lines().map(each -> each.replaceFirst("#.*", "").strip()).toList()) {
      if (line.startsWith("/")) {
        configured.add(line);
      } else if (line.matches("include\\s.*")) {
        for (String pattern : Pattern.compile("\\s+").splitAsStream(line).skip(1).toList()) {
          include(pattern.startsWith("/") ? pattern : directoryOf(name) + pattern);
        }
      }
    }
  }

  private void include(String pattern) throws IOException {
    String directory = directoryOf(pattern);
    Optional<Path> found = root.find(directory).filter(Files::isDirectory);
    if (found.isEmpty()) {
      return;
    }
    Set<String> names = new TreeSet<>();
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(found.get(), pattern.substring(directory.length()))) {
      files.forEach(file -> names.add(directory + file.getFileName()));
    }
    for (String name : names) {
      read(name);
    }
  }

  static String directoryOf(String path) {
    return path.substring(0, path.lastIndexOf('/') + 1);
  }
}
