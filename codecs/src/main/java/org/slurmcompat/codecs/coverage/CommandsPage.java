package org.slurmcompat.codecs.coverage;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout;
import org.slurmcompat.codecs.plan.Loss;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.ReleaseSpan;

/** Writes docs/commands.md from the list of commands and the layouts. */
public final class CommandsPage {
  private static final String INTRODUCTION =
      """
      # Commands by release

      Look here to learn whether a Slurm command or option works through the gateway. To see only your own pair of releases,
      and also which fields its listings lack, name the release of your commands (the *client*) and that of the cluster:

          $ compat matrix --client 24.11 --controller 22.05
          …
          warning: The cluster's release lacks a command [gateway.command]
            - scontrol update SuspendExcNodes: refused
          …

      In the tables, `..22.05` means every release up to 22.05, and `23.02..` every one from 23.02. They do not apply to a client
      that the cluster accepts without a gateway. `bin/compat matrix --commands > docs/commands.md` generates this page.
      """;
  private static final String COMMANDS =
      """

      ## Every command

      These are all the client programs that Slurm installs, with its contributed wrappers, and all subcommands of `scontrol`.

      | Through the gateway | Meaning |
      |---|---|
      | translated | It works across releases, except for [refused options](#what-is-refused) |
      | refused | The gateway answers with the reason, which the command prints |
      | local | It needs no daemon |
      | bypasses | It contacts a daemon without the gateway, so it can fail with no explanation |

      | Command | Releases | Talks to | Through the gateway | Note |
      |---|---|---|---|---|
      """;
  private static final String NOT_EVERYWHERE =
      """

      ## Requests that only some releases have

      *Emulated* means that the gateway produces the answer itself, or from older requests.

      | Command | Releases | On other clusters |
      |---|---|---|
      """;
  private static final String REFUSED =
      """

      ## What is refused

      Each row lists what those clients cannot use on those clusters. The gateway refuses the request and says why.
      A name that is not an option is a field or flag in Slurm's message.
      """;
  private static final String DROPPED =
      """

      ## What is dropped

      These fields are hints and bookkeeping, so the gateway sends the request without them. Where several programs
      send a field, only the first is named.
      """;

  /** The pairs in which a thing is lost: each of these clients on each of these clusters. */
  private record Pairs(Set<Release> clients, Set<Release> clusters) {}

  /** One thing that can be lost. */
  private record Item(String commands, Loss loss) {}

  private final StringBuilder page = new StringBuilder(INTRODUCTION);

  private CommandsPage() {}

  public static String render() {
    CommandsPage writer = new CommandsPage();
    writer.commands();
    writer.requestsOfSomeReleases();
    Map<Item, Map<Release, Set<Release>>> lost = lostByClient();
    writer.losses(REFUSED, lost, true);
    writer.losses(DROPPED, lost, false);
    return writer.page.toString();
  }

  private void commands() {
    page.append(COMMANDS);
    for (ClientCommand command : ClientCommand.ALL) {
      ReleaseSpan releases = command.releases();
      page.append(
          row(
              "`" + command.name() + "`",
              releases.equals(ReleaseSpan.ALL) ? "all" : span(releases.first(), releases.last()),
              command.peers(),
              fate(command),
              command.note()));
    }
  }

  private static String fate(ClientCommand command) {
    String fate = command.fate().name().toLowerCase(Locale.ROOT);
    Set<Release> lacking =
        Stream.of(Release.values()).filter(command::isLackedBy).collect(Collectors.toSet());
    return lacking.isEmpty() ? fate : fate + "; refused on clusters " + spans(lacking);
  }

  private void requestsOfSomeReleases() {
    Layouts layouts = Layouts.shipped();
    Set<String> rows = new TreeSet<>();
    for (String name : layouts.messageNames()) {
      Map<Release, MessageLayout> forms = new EnumMap<>(Release.class);
      for (Release release : Release.values()) {
        layouts
            .message(name, release)
            .filter(message -> message.isRequest() && !message.commands().isEmpty())
            .ifPresent(message -> forms.put(release, message));
      }
      if (!forms.isEmpty() && forms.size() < Release.values().length) {
        rows.add(commandRow(forms));
      }
    }
    page.append(NOT_EVERYWHERE);
    rows.forEach(page::append);
  }

  private static String commandRow(Map<Release, MessageLayout> forms) {
    MessageLayout first = forms.values().iterator().next();
    String releases = spans(forms.keySet());
    if (first.since() != null) {
      releases = releases.replace(first.since().release().toString(), first.since().toString());
    }
    // The gateway writes a client's configuration itself.
    boolean emulated =
        first.name().equals("REQUEST_CONFIG")
            || forms.values().stream().anyMatch(form -> form.emulation() != null);
    return row(first.commands(), releases, emulated ? "emulated" : "refused");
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
