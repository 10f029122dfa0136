package org.slurmcompat.matrix.conf;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.slurmcompat.matrix.rules.Severity;

/** What slurmctld and slurmd demand of slurm.conf's settings, and commands do not. */
final class DaemonRules {
  private static final List<String> BUILT_IN_TRES =
      List.of("cpu", "mem", "energy", "node", "billing", "vmem", "pages", "fs/disk");

  private final Reading reading;

  private DaemonRules(Reading reading) {
    this.reading = reading;
  }

  static void check(Reading reading) {
    DaemonRules rules = new DaemonRules(reading);
    rules.retired();
    rules.selection();
    rules.resources();
    rules.stepManagers();
  }

  private void retired() {
    reading
        .conf()
        .entry("FastSchedule")
        .filter(it -> reading.in("20.02.."))
        .filter(it -> Numbers.of(Optional.of(it), 16).orElse(1L) != 1)
        .ifPresent(
            it ->
                reading.add(
                    "conf.controller",
                    Severity.ERROR,
                    it,
                    "slurmctld %s stops on any FastSchedule but 1; commands ignore it"
                        .formatted(reading.release()),
                    Vocabulary.key(it.key()).orElseThrow().advice()));
    reading
        .conf()
        .entry("CheckpointType")
        .filter(it -> !Vocabulary.pluginOf(it.key(), it.value()).equals("checkpoint/none"))
        .filter(
            it ->
                Vocabulary.item(it.key(), it.value())
                    .map(row -> !row.worksIn(reading.release()))
                    .orElse(reading.in("19.05")))
        .ifPresent(
            it ->
                reading.add(
                    "conf.checkpoint",
                    Severity.ERROR,
                    it,
                    "Slurm %s has no %s"
                        .formatted(reading.release(), ConfReader.excerpt(it.value())),
                    ""));
    reading
        .entry("FrontendName")
        .ifPresent(
            it ->
                reading.add(
                    "conf.controller",
                    Severity.ERROR,
                    it,
                    "FrontendName stops any Slurm that was built without --enable-front-end",
                    "Run slurmd on each node."));
  }

  private void selection() {
    String select = SettingRules.selectType(reading);
    if (select.startsWith("select/cons_") && !SettingRules.consumesProcessors(reading)) {
      String remedy =
          "Write SelectTypeParameters=CR_Core_Memory, or another CR_Core, CR_CPU or CR_Socket.";
      Optional<Entry> parameters = reading.entry("SelectTypeParameters");
      if (parameters.isPresent()) {
        reading.conflict(parameters.get(), "names no processors for " + select, remedy);
      } else if (reading.in("..20.11")) {
        reading.conflict(
            reading.entry("SelectType").orElseThrow(), "needs SelectTypeParameters", remedy);
      }
    }
    List<String> types = reading.conf().items("GresTypes");
    if (types.contains("mps") || (types.contains("shard") && reading.in("22.05.."))) {
      Entry entry = reading.entry("GresTypes").orElseThrow();
      if (!types.contains("gpu")) {
        reading.conflict(entry, "shares GPUs, but does not list gpu", "Add gpu.");
      } else if (!select.equals("select/cons_tres")) {
        reading.conflict(entry, "shares GPUs, which needs SelectType=select/cons_tres", "");
      }
    }
  }

  private void stepManagers() {
    reading
        .with("SlurmctldParameters", "enable_stepmgr")
        .filter(unused -> reading.in("24.05..") && !SettingRules.containsJobs(reading))
        .ifPresent(
            it -> reading.conflict(it, "needs PrologFlags=Contain", "Add Contain to PrologFlags."));
  }

  private void resources() {
    List<String> tracked = new ArrayList<>(BUILT_IN_TRES);
    List<String> listed = List.of(reading.text("AccountingStorageTRES").split(","));
    tracked.addAll(listed);
    if (reading.with("AccountingStorageType", "slurmdbd").isEmpty()) {
      listed.stream()
          .filter(tres -> tres.contains("/") && !BUILT_IN_TRES.contains(tres))
          .findFirst()
          .ifPresent(
              tres ->
                  reading.conflict(
                      reading.entry("AccountingStorageTRES").orElseThrow(),
                      "needs slurmdbd to track " + ConfReader.excerpt(tres),
                      "Set AccountingStorageType=accounting_storage/slurmdbd, or delete the line."));
    }
    Stream.of(
            reading.entry("PriorityWeightTRES").filter(unused -> isMultifactor()).stream(),
            attributes("PartitionName", "TRESBillingWeights"),
            attributes("NodeName", "TRESWeights"))
        .flatMap(entries -> entries)
        .forEach(weights -> weights(weights, tracked));
  }

  private Stream<Entry> attributes(String key, String attribute) {
    return NodeRules.withDefaults(reading.conf(), key).stream()
        .flatMap(line -> line.attribute(attribute).stream());
  }

  private boolean isMultifactor() {
    return reading.entry("PriorityType").isEmpty()
        ? reading.in("23.11..")
        : reading.with("PriorityType", "multifactor").isPresent();
  }

  private void weights(Entry weights, List<String> tracked) {
    for (String item : weights.items()) {
      String tres = item.replaceFirst("=.*", "").toLowerCase(Locale.ROOT);
      if (!item.matches("(?i)[^=]++=[-+]?[\\d.]++(e[-+]?\\d++)?[kmgtp]?")) {
        reading.badValue(weights, "is not a list of resource=weight", "");
      } else if (!tracked.contains(tres) && !tres.startsWith("gres/gpu")) {
        reading.conflict(
            weights,
            "weighs %s, which is not tracked".formatted(ConfReader.excerpt(tres)),
            "Add it to AccountingStorageTRES, or take it out.");
      }
    }
  }
}
