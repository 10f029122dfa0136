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
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.slurmcompat.abi.report.Report;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Verdict;

/** The findings that a site has decided to accept, read from a TOML file. */
public final class Waivers {
  public static final Waivers NONE = new Waivers("", Map.of());

  private static final int VERSION = 1;
  private static final int MAX_BYTES = 4 << 20;

  private record Key(String rule, String subject) {}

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
      requireOnly(waiver, Set.of("rule", "subject", "reason"), place);
      Key key = new Key(text(waiver, "rule", place), text(waiver, "subject", place));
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
    for (Finding finding : report.verdict().findings()) {
      Key key = new Key(finding.rule().id(), finding.subject());
      String reason = reasons.get(key);
      if (reason == null) {
        standing.add(finding);
      } else {
        waived.add(new Report.Waived(finding, reason));
        unused.remove(key);
      }
    }
    for (Key key : unused) {
      standing.add(
          GateRules.UNUSED_WAIVER.warning(
              file, "no finding of %s has the subject %s".formatted(key.rule(), key.subject())));
    }
    Verdict verdict = new Verdict(standing, report.verdict().unseen());
    return new Report(report.title(), verdict, report.summary(), waived, report.grid());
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
