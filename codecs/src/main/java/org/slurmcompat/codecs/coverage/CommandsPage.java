package org.slurmcompat.codecs.coverage;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout;
import org.slurmcompat.codecs.plan.Loss;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmCommands;

/** Writes docs/commands.md from the layouts. */
public final class CommandsPage {
  private static final String INTRODUCTION =
      """
      # Commands by release

      Generated from the layouts by `bin/compat matrix --commands > docs/commands.md`; a test fails when it is stale.
      `compat matrix --client A --controller B` shows the same for one pair, and what its replies leave out.

      `..22.05` is every release up to 22.05, and `23.02..` every one from 23.02. Nothing here concerns a client inside its
      cluster's own window, whose bytes pass through untouched.
      """;
  private static final String REFUSED =
      """

      ## What is refused

      A request from one of these clients that sets one of these, on one of these clusters, is refused with the reason, and
      never reaches the cluster. A name that is no option is the field or flag in Slurm's message.
      """;
  private static final String DROPPED =
      """

      ## What is dropped

      These are hints and bookkeeping. The request goes on without them. A row is under the first program that
      sends the message.
      """;

  private static final Pattern NEXT_PROGRAM =
      Pattern.compile(", (?=(" + String.join("|", SlurmCommands.NAMES) + ")\\b)");

  /** The pairs in which a thing is lost: each of these clients on each of these clusters. */
  private record Pairs(Set<Release> clients, Set<Release> clusters) {}

  /** One thing that can be lost. */
  private record Item(String commands, Loss loss) {}

  private final StringBuilder page = new StringBuilder(INTRODUCTION);

  private CommandsPage() {}

  public static String render() {
    CommandsPage writer = new CommandsPage();
    writer.commands();
    Map<Item, Map<Release, Set<Release>>> lost = lostByClient();
    writer.losses(REFUSED, lost, true);
    writer.losses(DROPPED, lost, false);
    return writer.page.toString();
  }

  private void commands() {
    Layouts layouts = Layouts.shipped();
    Set<String> everywhere = new TreeSet<>();
    Set<String> rows = new TreeSet<>();
    for (String name : layouts.messageNames()) {
      Map<Release, MessageLayout> forms = new EnumMap<>(Release.class);
      for (Release release : Release.values()) {
        layouts
            .message(name, release)
            .filter(message -> message.isRequest() && !message.commands().isEmpty())
            .ifPresent(message -> forms.put(release, message));
      }
      if (forms.size() == Release.values().length) {
        everywhere.add(forms.values().iterator().next().commands());
      } else if (!forms.isEmpty()) {
        rows.add(commandRow(forms));
      }
    }
    page.append("\n## In all releases\n\n| Program | What is translated |\n|---|---|\n");
    byProgram(everywhere)
        .forEach(
            (program, uses) ->
                page.append(
                    row(
                        program,
                        uses.stream()
                            .map(use -> use.isEmpty() ? "itself" : use)
                            .collect(Collectors.joining("; ")))));
    page.append(
        "\n## In some releases\n\n| Command | Releases | On other clusters |\n|---|---|---|\n");
    rows.forEach(page::append);
  }

  private static String commandRow(Map<Release, MessageLayout> forms) {
    MessageLayout first = forms.values().iterator().next();
    String releases = spans(forms.keySet());
    if (first.since() != null) {
      releases = releases.replace(first.since().release().toString(), first.since().toString());
    }
    boolean emulated = forms.values().stream().anyMatch(form -> form.emulation() != null);
    return row(first.commands(), releases, emulated ? "emulated" : "refused");
  }

  /** Sorts phrases such as "squeue -s, scontrol show step" under their programs. */
  private static Map<String, Set<String>> byProgram(Set<String> phrases) {
    Map<String, Set<String>> uses = new TreeMap<>();
    for (String phrase : phrases) {
      NEXT_PROGRAM
          .splitAsStream(phrase)
          .forEach(
              use ->
                  uses.computeIfAbsent(program(use), unused -> new TreeSet<>())
                      .add(use.substring(program(use).length()).replaceFirst("^[ ,]+", "")));
    }
    return uses;
  }

  private static String program(String phrase) {
    return phrase.replaceFirst("[ ,].*", "");
  }

  private static Map<Item, Map<Release, Set<Release>>> lostByClient() {
    Map<Item, Map<Release, Set<Release>>> lost = new LinkedHashMap<>();
    for (Release client : Release.values()) {
      for (Release cluster : EnumSet.complementOf(EnumSet.of(client))) {
        for (var message : new Coverage(client, cluster).losses(true).entrySet()) {
          for (Loss loss : message.getValue()) {
            lost.computeIfAbsent(
                    new Item(message.getKey().commands(), loss),
                    unused -> new EnumMap<>(Release.class))
                .computeIfAbsent(client, unused -> EnumSet.noneOf(Release.class))
                .add(cluster);
          }
        }
      }
    }
    lost.values().removeIf(pairs -> pairs.entrySet().stream().allMatch(CommandsPage::allNative));
    return lost;
  }

  private static boolean allNative(Map.Entry<Release, Set<Release>> clientOnClusters) {
    return clientOnClusters.getValue().stream()
        .allMatch(cluster -> cluster.accepts(clientOnClusters.getKey()));
  }

  private void losses(String heading, Map<Item, Map<Release, Set<Release>>> lost, boolean refused) {
    Map<String, Map<Pairs, Set<String>>> byCommands = new TreeMap<>();
    lost.forEach(
        (item, byClient) -> {
          if (item.loss().refused() == refused) {
            for (Pairs pairs : rectangles(byClient)) {
              byCommands
                  .computeIfAbsent(
                      refused ? item.commands() : program(item.commands()),
                      unused -> new LinkedHashMap<>())
                  .computeIfAbsent(pairs, unused -> new TreeSet<>())
                  .add("`" + item.loss().what() + "`");
            }
          }
        });
    // Commands that send the same record lose the same things, and share their rows.
    Map<Map<Pairs, Set<String>>, List<String>> shared = new LinkedHashMap<>();
    byCommands.forEach(
        (commands, table) ->
            shared.computeIfAbsent(table, unused -> new ArrayList<>()).add(commands));
    page.append(heading).append("\n| Command | Clients | Clusters | What |\n|---|---|---|---|\n");
    shared.forEach(this::lossRows);
  }

  private void lossRows(Map<Pairs, Set<String>> table, List<String> commands) {
    String label = String.join("; ", commands);
    for (var entry : table.entrySet()) {
      Pairs pairs = entry.getKey();
      page.append(
          row(
              label,
              spans(pairs.clients()),
              spans(pairs.clusters()),
              String.join(", ", entry.getValue())));
      label = "";
    }
  }

  /** Joins the clients that lose a thing on the same clusters. */
  private static List<Pairs> rectangles(Map<Release, Set<Release>> clustersByClient) {
    Map<Set<Release>, Set<Release>> clients = new LinkedHashMap<>();
    clustersByClient.forEach(
        (client, clusters) ->
            clients.computeIfAbsent(clusters, unused -> EnumSet.noneOf(Release.class)).add(client));
    return clients.entrySet().stream().map(one -> new Pairs(one.getValue(), one.getKey())).toList();
  }

  /** In the notation of the layouts. */
  static String spans(Set<Release> releases) {
    List<String> spans = new ArrayList<>();
    Release first = null;
    for (Release release : Release.values()) {
      if (releases.contains(release)) {
        first = first == null ? release : first;
        if (release.next().filter(releases::contains).isEmpty()) {
          spans.add(span(first, release));
          first = null;
        }
      }
    }
    return String.join(", ", spans);
  }

  private static String span(Release first, Release last) {
    if (first == last) {
      return first.toString();
    }
    return (first == Release.oldest() ? "" : first) + ".." + (last == Release.newest() ? "" : last);
  }

  private static String row(String... cells) {
    return Stream.of(cells)
        .map(cell -> cell.replace("|", "\\|"))
        .collect(Collectors.joining(" | ", "| ", " |\n"));
  }
}
