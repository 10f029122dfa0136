package org.slurmcompat.it.sweep;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slurmcompat.it.sweep.Line.Part;
import org.slurmcompat.matrix.ReleaseSpan;

/** Makes command lines from it/sweeps/grammar.txt. A seed always gives the same ones. */
public final class Grammar {
  private static final Pattern ENTRY = Pattern.compile(" +(\\d+)  (?:([\\d.]{5,})  )?(.*)");
  private static final Pattern REFERENCE = Pattern.compile("<([a-z-]+)([,|]?)>");
  private static final Pattern CHOICE = Pattern.compile("(?<!\\$)\\{((?:\\$\\{\\w+}|[^{}])*)}");
  private static final Pattern WORD =
      Pattern.compile("\"([^\" ]*[&|*\\[][^\" ]*)\"|\"([^\"]*)\"|\\S+");

  private record Entry(int chance, ReleaseSpan clients, String text) {}

  /** Either one entry is taken, by weight, or each by its chance in percent. */
  private record Rule(boolean takesOne, List<Entry> entries) {}

  private final Map<String, Rule> rules = new HashMap<>();

  public Grammar() {
    List<Entry> entries = new ArrayList<>();
    for (String line : DataFile.lines("grammar.txt")) {
      Matcher entry = ENTRY.matcher(line);
      if (entry.matches()) {
        ReleaseSpan clients = ReleaseSpan.parse(Objects.requireNonNullElse(entry.group(2), ".."));
        entries.add(new Entry(Integer.parseInt(entry.group(1)), clients, entry.group(3)));
      } else if (line.matches("[a-z-]+( one)?")) {
        entries = new ArrayList<>();
        rules.put(line.replace(" one", ""), new Rule(line.endsWith(" one"), entries));
      } else {
        throw new IllegalArgumentException("grammar.txt has neither a rule nor an entry: " + line);
      }
    }
  }

  public List<Line> lines(long seed, int count) {
    return lines(seed).limit(count).toList();
  }

  /** Without an end. */
  Stream<Line> lines(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return IntStream.iterate(1, number -> number + 1)
        .mapToObj(
            number ->
                new Line(
                    "seed %s, line %s".formatted(seed, number), expand("<lines>", random.split())));
  }

  private List<Part> expand(String template, SplittableRandom random) {
    String text = CHOICE.matcher(template).replaceAll(choice -> choose(choice.group(1), random));
    List<Part> parts = new ArrayList<>();
    Matcher reference = REFERENCE.matcher(text);
    int done = 0;
    while (reference.find()) {
      parts.add(Part.fixed(text.substring(done, reference.start())));
      Rule rule = Objects.requireNonNull(rules.get(reference.group(1)), reference.group());
      String separator = reference.group(2).isEmpty() ? " " : reference.group(2);
      parts.addAll(rule.takesOne ? one(rule, random) : some(rule, separator, random));
      done = reference.end();
    }
    parts.add(Part.fixed(text.substring(done)));
    return parts;
  }

  private List<Part> one(Rule rule, SplittableRandom random) {
    int rest = random.nextInt(rule.entries.stream().mapToInt(Entry::chance).sum());
    int index = 0;
    while (rest >= rule.entries.get(index).chance) {
      rest -= rule.entries.get(index++).chance;
    }
    return expand(rule.entries.get(index).text, random);
  }

  private List<Part> some(Rule rule, String separator, SplittableRandom random) {
    List<Part> parts = new ArrayList<>();
    for (Entry entry : rule.entries) {
      if (random.nextInt(100) < entry.chance) {
        String text =
            expand(entry.text, random).stream().map(Part::text).collect(Collectors.joining());
        parts.add(new Part(separator + text, true, entry.clients));
      }
    }
    return parts;
  }

  /** Quotes group words, and stay only around one that the shell would take apart. */
  private static String choose(String choices, SplittableRandom random) {
    List<String> words =
        WORD.matcher(choices)
            .results()
            .map(word -> Objects.requireNonNullElse(word.group(2), word.group()))
            .toList();
    return Matcher.quoteReplacement(words.get(random.nextInt(words.size())));
  }
}
