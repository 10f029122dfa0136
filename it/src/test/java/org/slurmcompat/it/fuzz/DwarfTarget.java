package org.slurmcompat.it.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.slurmcompat.it.fuzz.Target.require;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import org.slurmcompat.abi.diff.AbiDiff;
import org.slurmcompat.abi.elf.Cursor;
import org.slurmcompat.abi.elf.ElfFile;
import org.slurmcompat.abi.model.Abi;
import org.slurmcompat.it.lab.Lab;

/**
 * The reader of DWARF and the comparison of types. The first byte chooses a sample library, and the
 * others overwrite its debug sections.
 */
final class DwarfTarget implements Target {
  private record Host(String content, Abi abi, int debugStart, int debugEnd) {
    byte[] bytes() {
      return content.getBytes(ISO_8859_1);
    }
  }

  private final ElfTarget reader = new ElfTarget();
  private final List<Host> hosts = List.of(host("dwarf5"), host("dwarf4"), host("narrow"));

  DwarfTarget() throws IOException {}

  @Override
  public List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>();
    for (Host host : hosts) {
      byte[] seed = Arrays.copyOfRange(host.bytes(), host.debugStart() - 1, host.debugEnd());
      seed[0] = (byte) seeds.size();
      seeds.add(seed);
    }
    return seeds;
  }

  @Override
  public void run(byte[] input) throws IOException {
    if (input.length == 0) {
      return;
    }
    Host host = hosts.get((input[0] & 0xff) % hosts.size());
    byte[] library = host.bytes();
    int length = Math.min(input.length - 1, host.debugEnd() - host.debugStart());
    System.arraycopy(input, 1, library, host.debugStart(), length);
    Abi abi = reader.read(library).orElse(null);
    if (abi != null) {
      AbiDiff.compare(host.abi(), abi, List.of(), Set.of());
      AbiDiff.compare(abi, host.abi(), List.of(), Set.of("sample.h"));
      require(
          AbiDiff.compare(abi, abi, List.of(), Set.of()).verdict().findings().isEmpty(),
          "a library does not differ from itself");
    }
  }

  private Host host(String name) throws IOException {
    Path path = Lab.root().resolve("fixtures/elf/" + name + ".elf");
    byte[] bytes = Files.readAllBytes(path);
    String whole = new String(bytes, ISO_8859_1);
    IntSummaryStatistics bounds = new IntSummaryStatistics();
    try (ElfFile file = ElfFile.open(path)) {
      for (String part : List.of("info", "types", "abbrev", "line", "str", "line_str")) {
        if (file.hasSection(".debug_" + part)) {
          Cursor section = file.section(".debug_" + part);
          String content = new String(section.take(section.remaining()), ISO_8859_1);
          bounds.accept(whole.indexOf(content));
          bounds.accept(whole.indexOf(content) + content.length());
        }
      }
    }
    return new Host(whole, reader.read(bytes).orElseThrow(), bounds.getMin(), bounds.getMax());
  }
}
