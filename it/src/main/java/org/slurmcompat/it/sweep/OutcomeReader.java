package org.slurmcompat.it.sweep;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns the files that a line left into facts, without what is particular to one run. */
final class OutcomeReader {
  /** Jobs are numbered from here, so that no other number looks like a job's. */
  static final int FIRST_JOB = 1_000_001;

  private static final String BINDING = "$SLURM_CPU_BIND";
  private static final Pattern JOB_ID = Pattern.compile("(?<![\\d.])10\\d{5}(?!\\d)");
  private static final Pattern FILE = Pattern.compile("(?m)^==> (.*) <==$");
  private static final Pattern KEY = Pattern.compile("(?:^| +)([A-Z][\\w:/]*)=");
  private static final Pattern RECENT_TIME =
      Pattern.compile("20[23]\\d-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?");
  private static final Pattern READY_NODES = Pattern.compile("Nodes \\S+(?= are ready for job)");
  private static final Pattern LOGGED_PROCESS = Pattern.compile("(: task \\d+) \\(\\d+\\)");
  private static final Pattern BOUND_PROCESS = Pattern.compile("\\[\\d+](?=: mask )");
  private static final Pattern ENDED_TASKS =
      Pattern.compile("(?m)^srun: error: n\\d: tasks? [\\d,-]+: (.*)$\\n?");
  private static final Pattern RESOURCE_LIST =
      Pattern.compile(
          "(?i)\\$SLURMD?_TRES_.*|Tres(Per.*|Bind)|.*PerTres|TRES_(PER_.*|BIND)|.*_PER_TRES");

  private final NavigableMap<String, NavigableMap<String, String>> subjects = new TreeMap<>();
  private final boolean isListing;

  private OutcomeReader(boolean isListing) {
    this.isListing = isListing;
  }

  /** Reads what {@code observe} printed: files, each under its name. */
  static Outcome read(String printed, Line line) {
    String text =
        READY_NODES
            .matcher(RECENT_TIME.matcher(printed).replaceAll("TIME"))
            .replaceAll("Nodes")
            .replace(": Warning: ", ": warning: ")
            // A slip in the words of sbatch --test-only from 25.05.
            .replace("to start at TIME a using", "to start at TIME using")
            // 24.11 split this error from the other, and older commands have no words for it.
            .replace("Requested topology configuration", "Requested node configuration")
            // 22.05 did the same with this one.
            .replace(
                "Insufficient GRES available in allocation",
                "Invalid generic resource (gres) specification");
    text = LOGGED_PROCESS.matcher(text).replaceAll("$1 (PID)");
    text = BOUND_PROCESS.matcher(text).replaceAll("[PID]");
    OutcomeReader reader = new OutcomeReader(line.isListing());
    split(line.isListing() ? text : withJobsCounted(text), FILE).forEach(reader::add);
    reader.subjects.values().forEach(facts -> facts.replaceAll(OutcomeReader::inOneSpelling));
    return new Outcome(reader.subjects);
  }

  /** What one release asked for, another rightly shows in its own spelling. */
  private static String inOneSpelling(String name, String value) {
    return RESOURCE_LIST.matcher(name).matches()
        ? Stream.of(value.replaceAll("gres[:/]", "").replace('=', ':').split(",", -1))
            .distinct()
            .sorted()
            .collect(Collectors.joining(","))
        : value;
  }

  /** The job ids that a text holds, in ascending order. */
  static List<Integer> jobIds(String text) {
    return JOB_ID
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .map(Integer::valueOf)
        .distinct()
        .sorted()
        .toList();
  }

  private static String withJobsCounted(String text) {
    List<Integer> ids = jobIds(text);
    return JOB_ID
        .matcher(text)
        .replaceAll(id -> "J" + (ids.indexOf(Integer.valueOf(id.group())) + 1));
  }

  /** The text after each heading, by the heading's name. */
  private static NavigableMap<String, String> split(String text, Pattern heading) {
    List<MatchResult> headings = heading.matcher(text).results().toList();
    NavigableMap<String, String> sections = new TreeMap<>();
    for (int i = 0; i < headings.size(); i++) {
      int end = i + 1 < headings.size() ? headings.get(i + 1).start() : text.length();
      sections.merge(
          headings.get(i).group(1),
          text.substring(headings.get(i).end(), end).strip(),
          (first, second) -> first + "; " + second);
    }
    return sections;
  }

  private void add(String file, String content) {
    String[] words = file.split("[/ ]", -1);
    if (words[0].equals("work")) {
      addLines("file " + file.substring("work/".length()), "line", content);
      return;
    }
    switch (words[1]) {
      case "task" -> addVariables(unused("task " + words[2]), content);
      case "step" -> subjects.put(unused("step " + words[2]), fields(content));
      case "jobs" -> content.lines().forEach(this::addJob);
      case "stdout" -> {
        if (isListing) {
          addRows(content.lines().toList());
        } else {
          addLines(Outcome.COMMAND, "stdout", content);
        }
      }
      case "stderr" -> addLines(Outcome.COMMAND, "stderr", withEndingsOnce(content));
      default -> subject(Outcome.COMMAND).put(words[1], content);
    }
  }

  /** srun tells in one line of the tasks that happen to end together. */
  private static String withEndingsOnce(String messages) {
    Set<String> endings = new HashSet<>();
    return ENDED_TASKS
        .matcher(messages)
        .replaceAll(found -> endings.add(found.group(1)) ? "srun: error: tasks: $1\n" : "");
  }

  /** Tasks write in any order, so only how often each line comes is a fact. */
  private void addLines(String subject, String stream, String content) {
    Map<String, String> facts = subject(subject);
    content
        .lines()
        .forEach(
            line ->
                facts.merge(
                    stream + " " + line.strip().replaceAll(" +", " "),
                    "1",
                    (count, one) -> Integer.toString(Integer.parseInt(count) + 1)));
  }

  private void addVariables(String subject, String content) {
    content
        .lines()
        .map(line -> line.split("=", 2))
        .forEach(pair -> subject(subject).put(pair[0], pair[pair.length - 1]));
    // Where this only repeats three other variables, each of those is judged on its own.
    Map<String, String> facts = subject(subject);
    facts.remove(
        BINDING,
        "%s,%s%s"
            .formatted(
                facts.get(BINDING + "_VERBOSE"),
                facts.get(BINDING + "_TYPE"),
                facts.get(BINDING + "_LIST")));
  }

  private void addJob(String line) {
    NavigableMap<String, String> fields = fields(line);
    // The tasks of an array get their own ids in the order in which they happen to start.
    String id =
        fields.containsKey("ArrayTaskId")
            ? fields.get("ArrayJobId") + "_" + fields.get("ArrayTaskId")
            : fields.get("JobId");
    subjects.put(unused("job " + id), fields);
  }

  /** What scontrol prints, with each resource of a total as a field of its own: TRES.cpu. */
  private static NavigableMap<String, String> fields(String record) {
    NavigableMap<String, String> fields = split(record, KEY);
    // A job without GRES has this field only while it holds nodes, and never in 19.05.
    fields.remove("JOB_GRES", "(null)");
    // From 23.02 a job has two totals. Before, it shows what it was given, or else what it asked.
    String given = fields.remove("AllocTRES");
    if (given != null) {
      fields.put("TRES", given.equals("(null)") ? fields.get("ReqTRES") : given);
    }
    for (String total : List.of("TRES", "ReqTRES")) {
      Stream.ofNullable(fields.remove(total))
          .flatMap(items -> Stream.of(items.split(",", -1)))
          .map(item -> item.split("=", 2))
          .forEach(item -> fields.put(total + "." + item[0], item[item.length - 1]));
    }
    return fields;
  }

  /** A cell is named by its column's heading, and a row by its first cell. */
  private void addRows(List<String> lines) {
    if (lines.isEmpty()) {
      return;
    }
    String header = lines.get(0);
    List<String> order = new ArrayList<>();
    Map<String, Integer> repeats = new HashMap<>();
    for (String line : lines.subList(1, lines.size())) {
      List<String> names = cells(header, header);
      List<String> cells = cells(line, header);
      String row = cells.get(0) + "#" + repeats.merge(cells.get(0), 1, Integer::sum);
      order.add(row);
      for (int i = 0; i < cells.size(); i++) {
        subject("row " + row).put(i < names.size() ? names.get(i) : "column " + i, cells.get(i));
      }
    }
    subject(Outcome.COMMAND).put("header", header);
    subject(Outcome.COMMAND).put("rows", String.join(" ", order));
  }

  /** Cells stand between bars, or else under their headings. */
  private static List<String> cells(String line, String header) {
    if (header.contains("|") || !header.contains("  ")) {
      return List.of(line.split("\\|", -1));
    }
    List<String> cells = new ArrayList<>();
    Matcher column = Pattern.compile("\\S+ *").matcher(header);
    while (column.find()) {
      int end =
          column.end() == header.length() ? line.length() : Math.min(column.end(), line.length());
      cells.add(line.substring(Math.min(column.start(), end), end).strip());
    }
    return cells;
  }

  private String unused(String subject) {
    return subjects.containsKey(subject) ? unused(subject + "'") : subject;
  }

  private NavigableMap<String, String> subject(String name) {
    return subjects.computeIfAbsent(name, unused -> new TreeMap<>());
  }
}
