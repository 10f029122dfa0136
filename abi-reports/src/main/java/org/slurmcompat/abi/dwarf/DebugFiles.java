package org.slurmcompat.abi.dwarf;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.slurmcompat.abi.elf.Cursor;
import org.slurmcompat.abi.elf.ElfFile;
import org.slurmcompat.abi.files.Root;

/**
 * Finds separate debug data where gdb would, and takes only data from the same build.
 *
 * @param directories more places to look, each laid out like /usr/lib/debug or holding one
 */
public record DebugFiles(Root root, List<Path> directories) {
  private static final String SYSTEM_DIRECTORY = "/usr/lib/debug";

  /** The file that holds the DWARF of {@code library}, which may be the library itself. */
  Optional<Path> of(Path path, ElfFile library) throws IOException {
    if (library.hasSection(".debug_info")) {
      return Optional.of(path);
    }
    String id = buildId(library);
    List<Path> candidates = byBuildId(id);
    long checksum = -1;
    if (library.hasSection(".gnu_debuglink")) {
      Cursor link = library.section(".gnu_debuglink");
      String name = link.string();
      checksum = link.skip(-link.position() & 3).u32();
      String home = root.nameOf(path.resolveSibling(""));
      root.find(home + "/" + name).ifPresent(candidates::add);
      root.find(home + "/.debug/" + name).ifPresent(candidates::add);
      candidates.addAll(inDebugDirectories(home + "/" + name));
      candidates.addAll(inDebugDirectories(name));
    }
    for (Path candidate : candidates) {
      if (Files.isRegularFile(candidate)) {
        try (ElfFile debug = ElfFile.open(candidate)) {
          boolean sameBuild = id.isEmpty() ? crc(candidate) == checksum : id.equals(buildId(debug));
          if (sameBuild && debug.hasSection(".debug_info")) {
            return Optional.of(candidate);
          }
        }
      }
    }
    return Optional.empty();
  }

  static boolean needsShared(ElfFile debug) {
    return debug.hasSection(".gnu_debugaltlink") || debug.hasSection(".debug_sup");
  }

  /** The file into which dwz moved a part of {@code debug}. */
  Optional<Path> sharedBy(Path path, ElfFile debug) throws IOException {
    boolean gnu = debug.hasSection(".gnu_debugaltlink");
    Cursor link = gnu ? debug.section(".gnu_debugaltlink") : debug.section(".debug_sup").skip(3);
    String name = link.string();
    String id = gnu ? HexFormat.of().formatHex(link.take(link.remaining())) : "";
    List<Path> candidates = byBuildId(id);
    if (name.startsWith("/")) {
      root.find(name).ifPresent(candidates::add);
      candidates.addAll(inDebugDirectories(name.replace(SYSTEM_DIRECTORY, "")));
    } else {
      Root holder = path.startsWith(root.directory()) ? root : Root.HOST;
      holder.find(holder.nameOf(path.resolveSibling("")) + "/" + name).ifPresent(candidates::add);
    }
    for (Path candidate : candidates) {
      try (ElfFile shared = ElfFile.open(candidate)) {
        if (!gnu || id.equals(buildId(shared))) {
          return Optional.of(candidate);
        }
      }
    }
    return Optional.empty();
  }

  private List<Path> byBuildId(String id) throws IOException {
    return id.length() < 4
        ? new ArrayList<>()
        : inDebugDirectories(".build-id/" + id.substring(0, 2) + "/" + id.substring(2) + ".debug");
  }

  private List<Path> inDebugDirectories(String name) throws IOException {
    List<Path> found = new ArrayList<>();
    for (Path directory : directories) {
      Root given = Root.of(directory);
      given.find(name).ifPresent(found::add);
      given.find(SYSTEM_DIRECTORY + "/" + name).ifPresent(found::add);
    }
    root.find(SYSTEM_DIRECTORY + "/" + name).ifPresent(found::add);
    return found;
  }

  private static String buildId(ElfFile file) throws IOException {
    Cursor note = file.section(".note.gnu.build-id");
    if (note.remaining() == 0) {
      return "";
    }
    long ownerLength = note.u32();
    long length = note.u32();
    return HexFormat.of().formatHex(note.skip(4 + ((ownerLength + 3) & ~3)).take(length));
  }

  private static long crc(Path file) throws IOException {
    CRC32 crc = new CRC32();
    try (InputStream in = new CheckedInputStream(Files.newInputStream(file), crc)) {
      in.transferTo(OutputStream.nullOutputStream());
    }
    return crc.getValue();
  }
}
