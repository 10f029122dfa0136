package org.slurmcompat.abi.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmcompat.abi.files.TreeWalk.Item;

class TreeWalkTest {
  @TempDir Path directory;

  @Test
  void followsLinksOutOfTheTreeOnceAndEndsOnLoops() throws IOException {
    file("profile/own");
    file("store/pkg/lib/a");
    file("store/pkg/bin/b");
    file("store/other");
    file("proc/1/mem");
    link("profile/lib", "/store/pkg/lib");
    link("profile/b", "../store/pkg/bin/b");
    link("profile/again", "own");
    link("profile/self", ".");
    link("profile/top", "..");
    link("profile/ping", "pong");
    link("profile/pong", "ping");
    link("profile/dangling", "/absent");
    link("profile/kernel", "../proc");
    link("store/pkg/lib/back", "/profile");
    link("store/pkg/lib/round", "../lib");

    assertThat(walk("profile"))
        .containsExactlyInAnyOrder("profile/own", "profile/lib/a", "profile/b");
  }

  @Test
  void visitsNestedStartsOnce() throws IOException {
    file("a/b/c");

    assertThat(walk("a", "a/b", "a")).containsExactly("a/b/c");
  }

  private List<String> walk(String... starts) throws IOException {
    Root root = Root.of(directory);
    List<String> seen = new ArrayList<>();
    TreeWalk.walk(
        root,
        Stream.of(starts).map(name -> new Item(name, name, root.find(name).orElseThrow())).toList(),
        new TreeWalk.Visitor() {
          @Override
          public void file(Item file) {
            seen.add(file.label());
          }

          @Override
          public void unreadable(String cause) {
            seen.add(cause);
          }
        });
    return seen;
  }

  private void file(String name) throws IOException {
    Files.createDirectories(directory.resolve(name).getParent());
    Files.createFile(directory.resolve(name));
  }

  private void link(String name, String target) throws IOException {
    Files.createSymbolicLink(directory.resolve(name), Path.of(target));
  }
}
