package org.slurmcompat.codecs.meaning;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.matrix.Release;

/**
 * A job inherits its user's PATH, and with it commands that cannot talk to the cluster. So it gets
 * a directory before them, whose commands run those through a gateway on the node.
 */
final class InheritedCommands {
  /** Tells those commands which release needs no gateway. */
  private static final String RELEASE = "COMPAT_CLUSTER_RELEASE";

  /** On a node, what is here is the node's own. */
  private static final Pattern SYSTEM_DIRECTORY =
      Pattern.compile("(/usr(/local)?)?/(s?bin|games)/?");

  private InheritedCommands() {}

  static void intercept(Variables variables, @Nullable String commands, Release cluster) {
    String path = variables.get("PATH");
    if (commands == null || path == null) {
      return;
    }
    List<String> directories = List.of(path.split(":", -1));
    if (directories.stream().allMatch(SYSTEM_DIRECTORY.asMatchPredicate())) {
      return;
    }
    // The variables are bytes, one for each char.
    String first = new String(commands.getBytes(UTF_8), ISO_8859_1);
    variables.set(
        "PATH",
        Stream.concat(
                Stream.of(first),
                directories.stream().filter(directory -> !directory.equals(first)))
            .collect(Collectors.joining(":")));
    variables.set(RELEASE, cluster.toString());
  }
}
