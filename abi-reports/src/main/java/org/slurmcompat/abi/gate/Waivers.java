package org.slurmcompat.abi.gate;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.slurmcompat.abi.report.Report;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;
import org.slurmcompat.matrix.rules.Verdict;

/** The findings that a site has decided to accept, read from a TOML file. */
public final class Waivers {
  public static final Waivers NONE = new Waivers("", Map.of());

  private static final int VERSION = 1;
  private static final int MAX_BYTES = 4 << 20;

  /** In each part, {@code *} stands for any text. An empty {@code key} covers all. */
  private record Key(String rule, String subject, String key) {
    boolean covers(Finding finding) {
      // A pattern would bury what it is meant for under thousands of new symbols.
      if (finding.severity() == Severity.NOTE && !subject.equals(finding.subject())) {
        return false;
      }
      return matches(rule, finding.rule().id())
          && matches(subject, finding.subject())
          && (key.isEmpty()
              || matches(key.toLowerCase(Locale.ROOT), finding.key().toLowerCase(Locale.ROOT)));
    }

    private static boolean matches(String pattern, String text) {
      String[] parts = pattern.split("\\*", -1);
      int at = parts[0].length();
      for (int i = 1; i < parts.length - 1 && at >= 0; i++) {
        int found = text.indexOf(parts[i], at);
        at = found < 0 ? -1 : found + parts[i].length();
      }
      String last = parts[parts.length - 1];
      return parts.length == 1
          ? text.equals(pattern)
          : text.startsWith(parts[0])
              && at >= 0
              && text.substring(Math.min(at, text.length())).endsWith(last);
    }
  }

  private final String file;
  private final Map<Key, String> reasons;

  private Waivers(String file, Map<Key, String> reasons) {
    this.file = file;
    this.reasons = reasons;
  }

  public static Waivers read(Path file) throws IOException {
    JsonNode document = parse(file);
    if (document.path("version").intValue() != VERSION) {
      throw new IOException(
          "%s must begin with 'version = %d', the one version of waiver files that this compat reads"
              .formatted(file, VERSION));
    }
    requireOnly(document, Set.of("version", "waiver"), file.toString());
    JsonNode list = document.path("waiver");
    if (!list.isMissingNode() && !list.isArray()) {
      throw new IOException(file + ": write [[waiver]], with two brackets, above each waiver");
    }
    Map<Key, String> reasons = new LinkedHashMap<>();
    for (JsonNode waiver : list) {
      String place = file + ": waiver " + (reasons.size() + 1);
      requireOnly(waiver, Set.of("rule", "subject", "key", "reason"), place);
      Key key =
          new Key(
              text(waiver, "rule", place),
              text(waiver, "subject", place),
              waiver.has("key") ? text(waiver, "key", place) : "");
      if (reasons.put(key, text(waiver, "reason", place)) != null) {
        throw new IOException(place + " repeats the rule and subject of an earlier one");
      }
    }
    return new Waivers(file.toString(), reasons);
  }

  /** Moves the waived findings out of the verdict, and warns of each waiver that covers none. */
  public Report applyTo(Report report) {
    List<Finding> standing = new ArrayList<>();
    List<Report.Waived> waived = new ArrayList<>();
    Set<Key> unused = new LinkedHashSet<>(reasons.keySet());
    // The symbols that left with a library's old name are one change with that name.
    Map<String, String> renamed = new HashMap<>();
    for (Finding finding : report.verdict().findings()) {
      if (finding.rule().id().equals("abi.soname")) {
        covering(finding).stream()
            .findFirst()
            .map(reasons::get)
            .ifPresent(reason -> renamed.put(finding.cause(), reason));
      }
    }
    for (Finding finding : report.verdict().findings()) {
      List<Key> keys = covering(finding);
      keys.forEach(unused::remove);
      String reason =
          !keys.isEmpty()
              ? reasons.get(keys.get(0))
              : goesWithSoname(finding) ? renamed.get(finding.cause()) : null;
      if (reason == null) {
        standing.add(finding);
      } else {
        waived.add(new Report.Waived(finding, reason));
      }
    }
    for (Key key : unused) {
      String message =
          "no finding of %s has the subject %s%s"
              .formatted(
                  key.rule(),
                  key.subject(),
                  key.key().isEmpty() ? "" : " and the key " + key.key());
      standing.add(GateRules.UNUSED_WAIVER.warning(file, message));
    }
    Verdict verdict = new Verdict(standing, report.verdict().unseen());
    return new Report(report.title(), verdict, report.summary(), waived, report.grid());
  }

  private List<Key> covering(Finding finding) {
    return reasons.keySet().stream().filter(key -> key.covers(finding)).toList();
  }

  private static boolean goesWithSoname(Finding finding) {
    String rule = finding.rule().id();
    return rule.startsWith("abi.")
        && !rule.equals("abi.architecture")
        && !finding.cause().isEmpty()
        && finding.severity() != Severity.NOTE;
  }

  private static JsonNode parse(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new IOException(file + ": no such file");
    }
    if (Files.size(file) > MAX_BYTES) {
      throw new IOException(file + " is above a waiver file's limit of 4 MiB");
    }
    try {
      return new TomlMapper().readTree(Files.readString(file).replace("\uFEFF", ""));
    } catch (CharacterCodingException failure) {
      throw new IOException(file + " is not UTF-8 text; save it as UTF-8", failure);
    } catch (JsonProcessingException failure) {
      JsonLocation at = failure.getLocation();
      throw new IOException(
          "%s%s is not valid TOML: %s"
              .formatted(
                  file, at == null ? "" : ":" + at.getLineNr(), failure.getOriginalMessage()),
          failure);
    }
  }

  private static void requireOnly(JsonNode table, Set<String> keys, String place)
      throws IOException {
    for (Map.Entry<String, JsonNode> field : table.properties()) {
      if (!keys.contains(field.getKey())) {
        throw new IOException(
            "%s has the unknown key '%s'; the keys are %s"
                .formatted(place, field.getKey(), new TreeSet<>(keys)));
      }
    }
  }

  private static String text(JsonNode waiver, String key, String place) throws IOException {
    JsonNode value = waiver.path(key);
    if (!value.isTextual() || value.asText().isBlank()) {
      throw new IOException("%s needs a %s, as one quoted text".formatted(place, key));
    }
    return value.asText().replace("\r\n", "\n").strip();
  }
}
