package org.slurmcompat.matrix.conf;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.ReleaseSpan;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rules;
import org.slurmcompat.matrix.rules.Severity;
import org.slurmcompat.matrix.rules.Verdict;

/** One release's reading of one file, which collects what the rules object to. */
final class Reading {
  private final ConfFile kind;
  private final SlurmConf conf;
  private final Release release;
  private final List<Finding> findings = new ArrayList<>();
  private final List<String> unseen = new ArrayList<>();

  Reading(ConfFile kind, SlurmConf conf, Release release) {
    this.kind = kind;
    this.conf = conf;
    this.release = release;
  }

  ConfFile kind() {
    return kind;
  }

  SlurmConf conf() {
    return conf;
  }

  Release release() {
    return release;
  }

  /** Whether the release lies in a span such as {@code 21.08..}. */
  boolean in(String span) {
    return ReleaseSpan.parse(span).contains(release);
  }

  /** The entry that counts for a key, if the release acts on that key. */
  Optional<Entry> entry(String key) {
    return conf.entry(key)
        .filter(unused -> Vocabulary.key(kind, key).orElseThrow().worksIn(release));
  }

  /** A key's value in lower case; empty if it has none. */
  String text(String key) {
    return entry(key).map(Entry::value).orElse("").toLowerCase(Locale.ROOT);
  }

  /** The entry of a key whose value holds each of the words, in any letter case. */
  Optional<Entry> with(String key, String... words) {
    return entry(key).filter(unused -> List.of(words).stream().allMatch(text(key)::contains));
  }

  /** Whether the release goes on without a line, because one of its values is wrong. */
  boolean leavesOut(Entry line) {
    return in("..20.11")
        && (isWrong(line.key(), line)
            || inEffect(line).stream().anyMatch(it -> isWrong(line.key() + "." + it.key(), it)));
  }

  /** The attributes that no later one overrides. OverSubscribe overrides its old name. */
  static List<Entry> inEffect(Entry line) {
    return line.attributes().stream()
        .filter(it -> line.attribute(it.key()).equals(Optional.of(it)))
        .filter(it -> !it.is("Shared") || line.attribute("OverSubscribe").isEmpty())
        .toList();
  }

  private boolean isWrong(String name, Entry entry) {
    return ValueForm.of(kind, name, release)
        .filter(form -> form.dropsItsLine(name) && !form.accepts(entry.value(), release))
        .isPresent();
  }

  /** The hosts of a list; empty, and reported, if it is none. */
  Optional<List<String>> hosts(Entry list) {
    // Up to 22.05 Slurm closes a last bracket that was left open.
    boolean open = in("..22.05") && list.value().lastIndexOf('[') > list.value().lastIndexOf(']');
    try {
      return Optional.of(HostList.expand(list.value() + (open ? "]" : "")));
    } catch (IllegalArgumentException malformed) {
      badValue(list, String.valueOf(malformed.getMessage()), "");
      return Optional.empty();
    }
  }

  /** An error whose message is the entry and then {@code predicate}. */
  void badValue(Entry entry, String predicate, String remedy) {
    add("conf.value", Severity.ERROR, entry, written(entry) + " " + predicate, remedy);
  }

  /** The same for an entry that is wrong only beside others. */
  void conflict(Entry entry, String predicate, String remedy) {
    add("conf.conflict", Severity.ERROR, entry, written(entry) + " " + predicate, remedy);
  }

  /** A key that has no line is reported at the file's first. */
  void missing(String key, String reason) {
    String message = "%s has no %s, %s".formatted(kind, key, reason);
    add(
        "conf.key-missing",
        Severity.ERROR,
        new Place(conf.file(), 1),
        key,
        message,
        "Set " + key + ".");
  }

  void add(String rule, Severity severity, Entry entry, String message, String remedy) {
    add(rule, severity, entry.place(), ConfReader.excerpt(entry.key()), message, remedy);
  }

  /** An empty remedy stands for the rule's. */
  void add(String rule, Severity severity, Place place, String key, String message, String remedy) {
    Finding finding =
        Rules.get(rule)
            .finding(severity, place.file().toString(), message)
            .atLine(place.line())
            .withKey(key);
    findings.add(remedy.isEmpty() ? finding : finding.withRemedy(remedy));
  }

  void unseen(String sentence) {
    unseen.add(sentence);
  }

  /** The findings in the order of their lines. */
  Verdict verdict() {
    List<String> files = conf.files().stream().map(Object::toString).toList();
    return new Verdict(
        findings.stream()
            .distinct()
            .sorted(
                Comparator.comparing((Finding it) -> files.indexOf(it.subject()))
                    .thenComparing(it -> it.line().orElse(0)))
            .toList(),
        unseen);
  }

  static String written(Entry entry) {
    return ConfReader.excerpt(entry.key()) + "=" + ConfReader.excerpt(entry.value());
  }
}
