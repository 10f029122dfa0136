package org.slurmcompat.abi.scan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import org.slurmcompat.abi.files.TreeWalk.Item;
import org.slurmcompat.abi.loader.Binder;
import org.slurmcompat.abi.loader.Loader;
import org.slurmcompat.matrix.Release;

/** What the trees of one scan share. */
final class Survey {
  final Target target;
  final Tally tally = new Tally();
  final Binder binder = new Binder();
  final MpiCheck mpi = new MpiCheck();

  private final Map<Path, SlurmLibrary> copies = new HashMap<>();
  private final IdentityHashMap<Tree, Loader> loaders = new IdentityHashMap<>();

  Survey(Target target) {
    this.target = target;
  }

  Release release() {
    return target.slurm().release();
  }

  SlurmLibrary copy(Path library) throws IOException {
    SlurmLibrary copy = copies.get(library);
    if (copy == null) {
      copy = SlurmLibrary.read(library);
      copies.put(library, copy);
    }
    return copy;
  }

  Loader loader(Tree tree) throws IOException {
    Loader loader = loaders.get(tree);
    if (loader == null) {
      loader = tree.loader();
      loaders.put(tree, loader);
    }
    return loader;
  }

  /** Empty for a file that the loader does not link. */
  Optional<Linked> link(Item file, Tree tree) throws IOException {
    return Linked.of(file, tree, loader(tree));
  }
}
