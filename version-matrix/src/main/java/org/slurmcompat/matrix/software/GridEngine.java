package org.slurmcompat.matrix.software;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Rules;

/** Grid Engine's rule: qmaster accepts its own GDI number and no other. */
final class GridEngine {
  private static final Pattern VERSION =
      Pattern.compile("0x\\p{XDigit}{8}|268\\d{6}|\\d{1,4}\\.\\d+(?:\\.\\d+)?(?:u\\d+|[a-e]\\b)?");
  private static final Map<String, Integer> GDI =
      Map.of(
          "6.1", 0x10002000,
          "6.1u7", 0x10002001,
          "6.2", 0x100020F1,
          "6.2u3", 0x100020F2,
          "6.2u4", 0x100020F3,
          "6.2u5", 0x100020F8,
          "8.0.0a", 0x10003000,
          "8.1.9", 0x10003001);

  private GridEngine() {}

  static Optional<Finding> check(String subject, String clientText, String serverText) {
    String client = version(clientText);
    String server = version(serverText);
    if (client.equals(server)
        || (!inDifferentLines(client, server) && gdi(client) == gdi(server))) {
      return Optional.empty();
    }
    String message = "client %s and qmaster %s have different GDI numbers";
    return Optional.of(
        Rules.get("gridengine.gdi").error(subject, message.formatted(client, server)));
  }

  /** The number changed with each of 5, 6 and 8, whatever it was in between. */
  private static boolean inDifferentLines(String client, String server) {
    return client.matches("\\d\\..*")
        && server.matches("\\d\\..*")
        && client.charAt(0) != server.charAt(0);
  }

  private static String version(String text) {
    Matcher found = VERSION.matcher(text);
    if (!found.find()) {
      throw new IllegalArgumentException("'%s' holds no Grid Engine version".formatted(text));
    }
    return found.group();
  }

  private static long gdi(String version) {
    if (!version.contains(".")) {
      return Long.decode(version);
    }
    Integer number = GDI.get(version);
    if (number == null) {
      throw new IllegalArgumentException(
          "the GDI number of Grid Engine %s is not known; give the number, such as 0x10003001"
              .formatted(version));
    }
    return number;
  }
}
