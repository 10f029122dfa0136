package org.slurmcompat.gateway.personal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Where this product's files are: a checkout, an unpacked tarball or a package. */
public record Product(Path root) {
  /** Empty unless bin/compat has started this process. */
  public static Optional<Product> find() {
    return Optional.ofNullable(System.getProperty("compat.root"))
        .map(Path::of)
        .filter(root -> Files.isDirectory(root.resolve("libexec/commands")))
        .map(Product::new);
  }

  public static Product require() throws IOException {
    return find()
        .orElseThrow(
            () ->
                new IOException(
                    "this needs the whole product; run it as bin/compat, beside its libexec"));
  }

  /** The commands that jobs find before those that they inherit. */
  public Path nodeCommands() {
    return root.resolve("libexec/commands");
  }

  Path libexec(String name) {
    return root.resolve("libexec").resolve(name);
  }
}
