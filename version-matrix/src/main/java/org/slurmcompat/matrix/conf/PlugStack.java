package org.slurmcompat.matrix.conf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.slurmcompat.matrix.conf.SlurmConf.Slip;

/** A plugstack.conf with the files that it includes: the SPANK plugins that Slurm loads. */
public final class PlugStack {
  /** A carriage return is no separator to Slurm. */
  private static final Pattern BLANKS = Pattern.compile("[ \\t]++");

  private static final Pattern WILDCARD = Pattern.compile("[*?\\[]");

  /**
   * One plugin.
   *
   * @param path as written; Slurm seeks a relative one in PluginDir
   */
  public record Plugin(boolean required, String path, List<String> arguments, Place place) {}

  private final ConfRoot root;
  private final List<Plugin> plugins = new ArrayList<>();
  private final List<Slip> ignored = new ArrayList<>();
  private final List<Slip> fatal = new ArrayList<>();
  private final Set<Path> files = new LinkedHashSet<>();
  private final Deque<Path> open = new ArrayDeque<>();
  private int bytesLeft = ConfReader.MAX_BYTES;
  private int filesLeft = ConfReader.MAX_FILES;

  private PlugStack(ConfRoot root) {
    this.root = root;
  }

  public static PlugStack read(Path file, ConfRoot root) throws IOException {
    PlugStack stack = new PlugStack(root);
    stack.readFile(file);
    return stack;
  }

  public List<Plugin> plugins() {
    return List.copyOf(plugins);
  }

  /** The lines that Slurm logs and skips. */
  public List<Slip> ignored() {
    return List.copyOf(ignored);
  }

  /** The lines that stop whatever reads them. */
  public List<Slip> fatal() {
    return List.copyOf(fatal);
  }

  /** Every file that was read. */
  public List<Path> files() {
    return List.copyOf(files);
  }

  private void readFile(Path file) throws IOException {
    byte[] bytes = root.read(file, bytesLeft + 1);
    bytesLeft -= bytes.length;
    if (bytesLeft < 0 || --filesLeft < 0) {
      throw new IOException(
          "%s: the stack is larger than %d MiB or %d files"
              .formatted(file, ConfReader.MAX_BYTES >> 20, ConfReader.MAX_FILES));
    }
    files.add(file);
    open.push(root.real(file).toRealPath());
    int number = 0;
    for (String line : new String(bytes, UTF_8).split("\n", -1)) {
      int comment = line.indexOf('#');
      String code = comment < 0 ? line : line.substring(0, comment);
      line(
          BLANKS.splitAsStream(code).filter(word -> !word.isEmpty()).toList(),
          new Place(file, ++number));
    }
    open.pop();
  }

  private void line(List<String> words, Place place) throws IOException {
    if (words.isEmpty() || words.equals(List.of("\r"))) {
      return;
    }
    String verb = words.get(0);
    if (!List.of("required", "optional", "include").contains(verb)) {
      String message = "'%s' is not required, optional or include, in lower case";
      ignored.add(
          new Slip(place, ConfReader.excerpt(verb), message.formatted(ConfReader.excerpt(verb))));
    } else if (words.size() < 2) {
      ignored.add(new Slip(place, verb, verb + " names no file"));
    } else if (words.get(1).endsWith("\r") || words.get(1).contains("\0")) {
      (verb.equals("required") ? fatal : ignored)
          .add(
              new Slip(
                  place, verb, "Slurm takes the line's CRLF ending as part of the file's name"));
    } else if (verb.equals("include")) {
      include(root.resolve(place.file(), words.get(1)), place);
    } else {
      plugins.add(
          new Plugin(verb.equals("required"), words.get(1), words.subList(2, words.size()), place));
    }
  }

  private void include(Path pattern, Place place) throws IOException {
    for (Path file : matches(pattern)) {
      Path real = root.real(file);
      if (!Files.isRegularFile(real)) {
        continue;
      }
      if (open.contains(real.toRealPath()) || open.size() > ConfReader.MAX_DEPTH) {
        fatal.add(new Slip(place, "include", file + " includes itself"));
      } else {
        readFile(file);
      }
    }
  }

  private List<Path> matches(Path pattern) throws IOException {
    Path parent = pattern.getParent();
    if (!WILDCARD.matcher(pattern.toString()).find()) {
      return List.of(pattern);
    }
    String name = String.valueOf(pattern.getFileName());
    List<Path> found = new ArrayList<>();
    for (Path directory : parent == null ? List.of(Path.of("")) : matches(parent)) {
      if (Files.isDirectory(root.real(directory))) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(root.real(directory), name)) {
          for (Path entry : entries) {
            String each = String.valueOf(entry.getFileName());
            if (!each.startsWith(".") || name.startsWith(".")) {
              found.add(directory.resolve(each));
            }
          }
        } catch (PatternSyntaxException literal) {
          found.add(directory.resolve(name));
        }
      }
    }
    return found.stream().sorted().toList();
  }
}
