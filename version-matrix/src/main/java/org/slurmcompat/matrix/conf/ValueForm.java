package org.slurmcompat.matrix.conf;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.Table;

/** The forms that values must have. forms.table gives each key's. */
enum ValueForm {
  UINT16("a number from 0 to 65535"),
  UINT32("a number from 0 to 4294967295"),
  UINT64("a whole number"),
  FLOAT("a number"),
  BOOLEAN("yes or no"),
  TIME("a time such as 30, 12:00:00 or 7-0"),
  PERIOD("a time of at least a minute"),
  RESET_PERIOD("NONE, NOW, DAILY, WEEKLY, MONTHLY, QUARTERLY or YEARLY"),
  LOG_LEVEL("a number, or a level from quiet to debug5"),
  PART_LIMITS("ALL, ANY or NO"),
  PORTS("a port, or a rising range of ports"),
  CONTROLLER("a name, with perhaps an address in parentheses"),
  RLIMITS("ALL, NONE, or limits such as MEMLOCK in upper case"),
  LICENSES("a list of name:count"),
  LIBRARIES("none, or a list of absolute paths"),
  PROGRAM("the absolute path of a program"),
  SUSPEND_TIME("a number of seconds, or INFINITE"),
  PARTITION_STATE("UP, DOWN, DRAIN or INACTIVE"),
  PARTITION_SELECT("CR_Core or CR_Socket, with or without _Memory"),
  PREEMPTION("one of OFF, CANCEL, REQUEUE and SUSPEND"),
  SHARING("NO, YES, FORCE or EXCLUSIVE"),
  EXCLUSIVE("NO, NODE, USER or TOPO"),
  NODE_STATE("a state that a node can start in"),
  ENFORCEMENT("a list of associations, limits, qos, safe, wckeys, nojobs, nosteps and all"),
  TRES("a list of resources such as mem, gres/gpu and license/matlab"),
  PURGE("a number of hours, days or months"),
  PROFILE("None, All, or a list of Energy, Task, Lustre and Network"),
  ENV_FILE("disabled, null or newline");

  private static final String TRUTH = "yes|up|true|1|no|down|false|0";

  private record Use(ValueForm form, Set<Release> releases) {}

  private static final Map<String, List<Use>> USES = uses();

  private final String description;

  ValueForm(String description) {
    this.description = description;
  }

  /** The form of a key, or of an attribute such as {@code NodeName.CPUs}; empty for free text. */
  static Optional<ValueForm> of(ConfFile file, String name, Release release) {
    List<Use> shared = USES.getOrDefault(key(file, Vocabulary.onAnyLine(name)), List.of());
    return USES.getOrDefault(key(file, name), shared).stream()
        .filter(use -> use.releases().contains(release))
        .map(Use::form)
        .findFirst();
  }

  String description() {
    return description;
  }

  /** Whether Slurm's parser itself converts the value. Up to 20.11 it only logs a failure. */
  boolean isParsed() {
    return compareTo(BOOLEAN) <= 0;
  }

  /** Whether it is checked while its line is read. Up to 20.11 a failure drops that line. */
  boolean dropsItsLine(String name) {
    return this == CONTROLLER
        || (!isParsed() && name.regionMatches(true, 0, "PartitionName.", 0, 14));
  }

  static boolean isTrue(String value) {
    return is(value, "yes|up|true|1");
  }

  boolean accepts(String value, Release release) {
    return switch (this) {
      case UINT16 -> Numbers.unsigned(value, 16).isPresent();
      case UINT32 -> Numbers.unsigned(value, 32).isPresent();
      case UINT64 -> Numbers.unsigned(value, 64).isPresent();
      case FLOAT ->
          is(value, "[-+]?((\\d++\\.?\\d*+|\\.\\d++)(e[-+]?\\d++)?|0x[\\da-f.]++|inf|nan)|")
              || Numbers.isUnlimited(value);
      case BOOLEAN -> is(value, TRUTH);
      case TIME -> Numbers.isTime(value);
      case PERIOD -> Numbers.isTime(value) && is(value, "\\d.*") && !Numbers.isZeroTime(value);
      case RESET_PERIOD -> is(value, "none|now|daily|weekly|monthly|quarterly|yearly");
      case LOG_LEVEL ->
          is(value, "\\d.*|quiet|fatal|error|info|verbose|debug[2-5]?")
              && Numbers.leading(value) % 65536 != 65534;
      case PART_LIMITS -> is(value, TRUTH + "|any|all");
      case PORTS -> isPorts(value);
      case CONTROLLER -> is(value, "[^()]*+(\\([^)]*+\\))?");
      case RLIMITS ->
          value.matches("ALL|NONE")
              || all(
                  value,
                  ", \t",
                  "(?-i)(RLIMIT_)?(CPU|FSIZE|DATA|STACK|CORE|RSS|NPROC|NOFILE|MEMLOCK|AS)");
      case LICENSES -> all(value, ",;", "[^\\s:=]*+([:=]\\+?\\d*+)?");
      case LIBRARIES -> is(value, "none") || all(value, ",", "/.*");
      case PROGRAM -> value.startsWith("/");
      case SUSPEND_TIME ->
          value.equals("-1") || (!value.startsWith("-") && Numbers.leading(value) >> 32 == 0);
      case PARTITION_STATE -> is(value, "(up|down|drain|inactive).*");
      case PARTITION_SELECT -> is(value, "cr_(core|socket).*");
      case PREEMPTION ->
          Arrays.stream(value.split(",")).filter(it -> !is(it, "gang|within|")).count() <= 1
              && Arrays.stream(value.split(","))
                  .allMatch(
                      it ->
                          it.isEmpty()
                              || Vocabulary.item("PreemptMode", it)
                                  .filter(row -> row.worksIn(release))
                                  .isPresent());
      case SHARING -> is(value, "no|exclusive|(yes|force)(:.*)?");
      case EXCLUSIVE -> is(value, "no|none|node|user|topo");
      case NODE_STATE ->
          is(value, "unknown|down|idle|allocated|error|mixed|future|(cloud|drain|fail).*")
              || (release.isAtLeast(Release.V25_05) && is(value, "external.*"));
      case ENFORCEMENT ->
          all(value, ",", "1|2|associations|limits|safe|wckeys|qos|all|nojobs|nosteps");
      case TRES ->
          all(value, ",", "cpu|mem|energy|node|billing|vmem|pages|(bb|gres|license|fs|ic)/.*");
      case PURGE ->
          is(value, "\\d++[a-z]*+")
              && List.of("hours", "days", "months").stream()
                  .anyMatch(unit -> unit.startsWith(lowerCase(value).replaceFirst("\\d++", "")));
      case PROFILE -> is(value, ".*(none|all|energy|task|lustre|network).*");
      case ENV_FILE -> is(value, "null|newline|disabled|true|false|y|yes|n|no|0|1");
    };
  }

  private static boolean isPorts(String value) {
    long first = Numbers.leading(value);
    return first > 0
        && (is(value, "\\d++")
            || (is(value, "\\d++-.*") && Numbers.leading(value.split("-", 2)[1]) > first));
  }

  private static boolean is(String value, String pattern) {
    return value.matches("(?i)(?:" + pattern + ")");
  }

  private static boolean all(String value, String separators, String pattern) {
    return Arrays.stream(value.split("[" + separators + "]"))
        .allMatch(item -> item.isEmpty() || is(item, pattern));
  }

  private static Map<String, List<Use>> uses() {
    Map<String, List<Use>> uses = new HashMap<>();
    for (List<String> row : Table.rows(ValueForm.class, "forms.table", 4)) {
      Use use = new Use(valueOf(row.get(1).toUpperCase(Locale.ROOT)), Table.releases(row.get(2)));
      for (String name : row.get(3).split(" ", -1)) {
        uses.computeIfAbsent(lowerCase(row.get(0) + ":" + name), first -> new ArrayList<>())
            .add(use);
      }
    }
    return uses;
  }

  private static String key(ConfFile file, String name) {
    return lowerCase(file + ":" + name);
  }

  private static String lowerCase(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
