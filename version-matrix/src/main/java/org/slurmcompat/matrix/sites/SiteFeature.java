package org.slurmcompat.matrix.sites;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.slurmcompat.matrix.ReleaseSpan;
import org.slurmcompat.matrix.conf.SlurmConf;

/** One paragraph of features.table, whose head explains the parts. */
record SiteFeature(
    String name,
    boolean siteGateway,
    boolean personalGateway,
    String detail,
    Optional<String> page,
    List<Sign> signs,
    ReleaseSpan clients) {

  /** Whether some item of a key matches, or with {@code isNegated} none. */
  record Sign(String key, Pattern item, boolean isNegated) {
    static Sign parse(String text) {
      boolean isNegated = text.startsWith("!");
      int equals = text.indexOf('=');
      return new Sign(
          text.substring(isNegated ? 1 : 0, equals),
          Pattern.compile(text.substring(equals + 1), Pattern.CASE_INSENSITIVE),
          isNegated);
    }

    boolean holdsIn(SlurmConf conf) {
      return conf.items(key).stream().anyMatch(item.asMatchPredicate()) != isNegated;
    }
  }

  static SiteFeature of(Properties row) {
    return new SiteFeature(
        text(row, "feature"),
        works(row, "site"),
        works(row, "personal"),
        text(row, "detail"),
        Optional.ofNullable(row.getProperty("more")),
        Arrays.stream(row.getProperty("sign", "").split(" "))
            .filter(sign -> !sign.isEmpty())
            .map(Sign::parse)
            .toList(),
        ReleaseSpan.parse(row.getProperty("clients", "..")));
  }

  boolean showsIn(SlurmConf conf) {
    return !signs.isEmpty() && signs.stream().allMatch(sign -> sign.holdsIn(conf));
  }

  /** Why it is refused, as plain text. */
  String refusal() {
    String by =
        siteGateway ? "a personal gateway" : personalGateway ? "the site's gateway" : "the gateway";
    return "%s: refused by %s. %s".formatted(name, by, detail).replace("`", "");
  }

  private static boolean works(Properties row, String key) {
    return switch (text(row, key)) {
      case "works" -> true;
      case "refused" -> false;
      default -> throw new IllegalStateException(key + " is neither works nor refused in " + row);
    };
  }

  private static String text(Properties row, String key) {
    return requireNonNull(row.getProperty(key), () -> "no " + key + " in " + row);
  }
}
