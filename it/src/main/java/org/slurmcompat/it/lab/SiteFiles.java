package org.slurmcompat.it.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmcompat.it.lab.Spec.Feature;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.ReleaseSpan;

/**
 * The configuration of a site: the sections of {@code site.conf} that apply, then a spec's lines.
 */
final class SiteFiles {
  private static final Pattern SECTION =
      Pattern.compile("\\[(?<file>\\S+)(?: (?<span>[\\d.]+))?(?: (?<feature>[A-Z]\\w+))?]");
  private static final Pattern KEY =
      Pattern.compile("(?i)(?:(?:Node|Partition|Switch)Name|SlurmctldHost)=\\S+|Name=.*|\\w+=|.*");

  private SiteFiles() {}

  /** The lines of each file of /etc/slurm. */
  static Map<String, List<String>> slurm(Release release, Spec spec) {
    Map<String, List<String>> files = new TreeMap<>();
    List<String> current = new ArrayList<>();
    for (String line : template().lines().toList()) {
      Matcher section = SECTION.matcher(line);
      if (section.matches()) {
        current =
            applies(section, release, spec)
                ? files.computeIfAbsent(section.group("file"), unused -> new ArrayList<>())
                : new ArrayList<>();
      } else if (!line.isBlank() && !line.startsWith("#")) {
        put(current, line);
      }
    }
    for (Spec.Line line : spec.lines()) {
      put(files.computeIfAbsent(line.file(), unused -> new ArrayList<>()), line.text());
    }
    return files;
  }

  static String hosts(Spec spec) {
    StringBuilder hosts = new StringBuilder("127.0.0.1 localhost\n");
    for (Host host : Host.values()) {
      boolean ipv6 = spec.has(Feature.IPV6);
      // MUNGE needs an IPv4 address on every host, even where Slurm must not find one.
      String suffix = ipv6 && (host == Host.CTL || host == Host.BACKUP) ? "-ipv4" : "";
      hosts.append("%s %s%s\n".formatted(host.ipv4(), host, suffix));
      if (ipv6) {
        hosts.append("%s %s\n".formatted(host.ipv6(), host));
      }
    }
    return hosts.toString();
  }

  private static boolean applies(Matcher section, Release release, Spec spec) {
    String span = section.group("span");
    String feature = section.group("feature");
    return (span == null || ReleaseSpan.parse(span).contains(release))
        && (feature == null || spec.has(Feature.valueOf(feature)));
  }

  private static void put(List<String> lines, String line) {
    lines.removeIf(other -> key(other).equals(key(line)));
    if (line.endsWith("=")) {
      lines.removeIf(other -> other.startsWith(line));
    } else {
      lines.add(line);
    }
  }

  private static String key(String line) {
    Matcher key = KEY.matcher(line);
    return key.lookingAt() ? key.group().toLowerCase(Locale.ROOT) : line;
  }

  private static String template() {
    try (InputStream in = SiteFiles.class.getResourceAsStream("site.conf")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
