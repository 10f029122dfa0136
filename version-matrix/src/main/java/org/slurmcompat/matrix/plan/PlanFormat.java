package org.slurmcompat.matrix.plan;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.slurmcompat.matrix.plan.Plan.Client;
import org.slurmcompat.matrix.plan.Plan.Item;
import org.slurmcompat.matrix.plan.Plan.Stop;

/** The forms in which a plan is printed. */
public enum PlanFormat {
  TEXT,
  MARKDOWN,
  JSON;

  /** JSON has them all. */
  private static final int MAX_LISTED = 40;

  /** The form that a file's ending asks for. */
  public static PlanFormat of(Path file) {
    String name = file.toString();
    return name.endsWith(".json") ? JSON : name.endsWith(".md") ? MARKDOWN : TEXT;
  }

  /**
   * Prints a plan.
   *
   * @param visible spells out the characters that a terminal would obey
   */
  public String print(Plan plan, UnaryOperator<String> visible) throws IOException {
    if (this == JSON) {
      return new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(plan) + "\n";
    }
    Page page = this == TEXT ? new TextPage(visible) : new MarkdownPage(visible);
    summary(plan, page);
    int number = 1;
    for (Stop stop : plan.stops()) {
      page.heading(
          "Stop %d of %d: Slurm %s".formatted(number++, plan.stops().size(), stop.release()));
      stop(stop, page);
    }
    return page.text();
  }

  private static void summary(Plan plan, Page page) {
    page.title(
        "Upgrade of Slurm: %s -> %s"
            .formatted(
                plan.from(),
                plan.stops().stream().map(Stop::release).collect(Collectors.joining(" -> "))));
    Plan.Start site = plan.site();
    page.paragraph(
        "Today: slurmctld %s, %s, slurmd %s."
            .formatted(
                site.slurmctld(),
                site.slurmdbd() == null ? "no slurmdbd" : "slurmdbd " + site.slurmdbd(),
                String.join(" and ", site.slurmd())));
    for (Stop stop : plan.stops()) {
      List<String> parts = new ArrayList<>();
      count(parts, stop.decisions().size(), "decision", "decisions");
      count(
          parts,
          stop.changes().size(),
          "change to the configuration",
          "changes to the configuration");
      count(parts, stop.rebuild().size(), "thing to rebuild", "things to rebuild");
      count(
          parts,
          stop.scripts().stream().map(Item::file).distinct().count(),
          "script breaks",
          "scripts break");
      count(parts, stop.clients().size(), "client leaves the window", "clients leave the window");
      page.bullet(
          stop.release()
              + ": "
              + (parts.isEmpty() ? "only the packages change" : String.join(", ", parts)));
    }
    list(page, "Not taken into account", plan.unseen());
  }

  private static void count(List<String> parts, long count, String one, String several) {
    if (count > 0) {
      parts.add(count + " " + (count == 1 ? one : several));
    }
  }

  private static void stop(Stop stop, Page page) {
    list(page, "Decisions", described(stop.decisions()));
    if (!stop.files().isEmpty()) {
      page.subheading("Configuration");
      stop.changes().forEach(change -> page.bullet(described(change)));
      stop.files().forEach(file -> page.diff(file.diff().lines().toList()));
    }
    list(page, "To rebuild", described(stop.rebuild()));
    list(page, "Scripts that break", described(stop.scripts()));
    list(
        page,
        "Clients that leave the window; the gateway carries them",
        stop.clients().stream().map(PlanFormat::described).toList());
    list(page, "Notes", stop.notes());
    page.subheading("Steps");
    int number = 1;
    for (Plan.Step step : stop.steps()) {
      page.step(number++, step);
    }
  }

  private static void list(Page page, String heading, List<String> items) {
    if (!items.isEmpty()) {
      page.subheading(heading);
      items.stream().limit(MAX_LISTED).forEach(page::bullet);
    }
    if (items.size() > MAX_LISTED) {
      page.bullet("and %d more, which --format json lists".formatted(items.size() - MAX_LISTED));
    }
  }

  private static List<String> described(List<Item> items) {
    return items.stream().map(PlanFormat::described).toList();
  }

  private static String described(Item item) {
    return "%s: %s. %s".formatted(item.place(), item.message(), item.remedy()).strip();
  }

  private static String described(Client client) {
    String use =
        client.requests() == null
            ? ""
            : ", %d requests, the last at %s".formatted(client.requests(), client.lastSeen());
    return "%s: %s%s".formatted(client.release(), client.source(), use);
  }
}
