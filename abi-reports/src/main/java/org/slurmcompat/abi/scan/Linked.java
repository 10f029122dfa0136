package org.slurmcompat.abi.scan;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slurmcompat.abi.elf.ElfFile;
import org.slurmcompat.abi.files.TreeWalk.Item;
import org.slurmcompat.abi.loader.Binder;
import org.slurmcompat.abi.loader.Loaded;
import org.slurmcompat.abi.loader.Loader;
import org.slurmcompat.abi.loader.Need;
import org.slurmcompat.matrix.software.Libraries;

/** A program, library or plugin with all that the loader gives it. */
record Linked(Item file, Binary binary, Loaded first, List<Need> needs, Tree tree) {
  /** Empty for a file that the loader does not link. */
  static Optional<Linked> of(Item file, Tree tree, Loader loader) throws IOException {
    try (ElfFile elf = ElfFile.open(file.real(), file.label())) {
      return Binary.read(elf)
          .map(
              binary -> {
                Loaded first = Loaded.first(file.name(), file.real(), binary.linkage());
                return new Linked(
                    file, binary, first, loader.load(first, binary.interpreter()), tree);
              });
    }
  }

  boolean isProgram() {
    return !binary.interpreter().isEmpty() && !file.name().matches("lib.*\\.so[.\\d]*");
  }

  /** The first need for each of Slurm's libraries. */
  List<Need> ofSlurm() {
    Map<String, Need> byName = new LinkedHashMap<>();
    needs.stream()
        .filter(need -> Libraries.isSlurms(need.baseName()))
        .forEach(need -> byName.putIfAbsent(need.baseName(), need));
    return List.copyOf(byName.values());
  }

  List<Loaded> files() {
    return Binder.files(first, needs);
  }

  List<String> chain(Need need) {
    List<String> chain = chain(need.by());
    chain.add(need.found().map(tree::nameOf).orElse(need.name()));
    return chain;
  }

  List<String> chain(Loaded last) {
    List<String> chain = new ArrayList<>();
    last.lineage().forEach(step -> chain.add(step.by() == null ? file.label() : tree.nameOf(step)));
    return chain;
  }
}
