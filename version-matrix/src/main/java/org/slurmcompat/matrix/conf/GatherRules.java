package org.slurmcompat.matrix.conf;

import java.util.List;
import java.util.Optional;
import org.slurmcompat.matrix.rules.Severity;

/** acct_gather.conf, whose keys exist only while slurm.conf names the plugin that defines them. */
final class GatherRules {
  /**
   * The keys that some plugins define.
   *
   * @param selectors the keys of slurm.conf that can name them
   */
  private record Owner(String keys, List<String> selectors, String plugins) {
    boolean isLoaded(SlurmConf site) {
      return selectors.stream()
          .flatMap(key -> site.items(key).stream())
          .anyMatch(name -> name.matches(".*\\b(" + plugins + ")"));
    }
  }

  private static final List<String> ENERGY = List.of("AcctGatherEnergyType");
  private static final List<String> PROFILE = List.of("AcctGatherProfileType");
  private static final List<String> NETWORK =
      List.of("AcctGatherInterconnectType", "AcctGatherInfinibandType");
  private static final Owner HDF5 = new Owner("ProfileHDF5.*", PROFILE, "hdf5");
  private static final Owner INFLUX = new Owner("ProfileInfluxDB.*", PROFILE, "influxdb");

  /** The first that matches counts. */
  private static final List<Owner> OWNERS =
      List.of(
          new Owner(
              "EnergyIPMI(Authent|Calc|Cipher|DisableAuto|Driver|Freq|Pass|Priv|Proto|Regis|Retrans|Session|Timeout|User|Work).*",
              ENERGY,
              "ipmi|xcc"),
          new Owner("EnergyIPMI.*", ENERGY, "ipmi"),
          new Owner("EnergyXCC.*", ENERGY, "xcc"),
          new Owner(".*OFEDPort", NETWORK, "ofed"),
          new Owner("Sysfs.*", NETWORK, "sysfs"),
          HDF5,
          INFLUX);

  private GatherRules() {}

  /** Whether the site's plugins stop without the file. */
  static boolean isNeededBy(SlurmConf site) {
    return HDF5.isLoaded(site) || INFLUX.isLoaded(site);
  }

  static void check(Reading reading, Optional<SlurmConf> site) {
    if (site.isEmpty()) {
      reading.unseen(
          "No slurm.conf lies beside %s, so it is not known whether the plugins of its keys are loaded."
              .formatted(reading.conf().file()));
      return;
    }
    for (Entry entry : reading.conf().entries()) {
      Vocabulary.key(ConfFile.ACCT_GATHER, entry.key())
          .filter(row -> row.worksIn(reading.release()))
          .flatMap(
              row ->
                  OWNERS.stream().filter(it -> entry.key().matches("(?i)" + it.keys())).findFirst())
          .filter(owner -> !owner.isLoaded(site.get()))
          .ifPresent(owner -> unowned(reading, entry, owner));
    }
    if (HDF5.isLoaded(site.get())) {
      require(reading, "ProfileHDF5Dir", HDF5);
    }
    if (INFLUX.isLoaded(site.get())) {
      require(reading, "ProfileInfluxDBHost", INFLUX);
      require(reading, "ProfileInfluxDBDatabase", INFLUX);
      if (reading.in("..25.11")) {
        require(reading, "ProfileInfluxDBRTPolicy", INFLUX);
      }
      if (reading.entry("ProfileInfluxDBPass").isPresent()) {
        require(reading, "ProfileInfluxDBUser", INFLUX);
      }
    }
  }

  /** The value may be a password, and stays out of the message. */
  private static void unowned(Reading reading, Entry entry, Owner owner) {
    String message = "%s is unknown unless %s in slurm.conf names %s";
    reading.add(
        "conf.conflict",
        Severity.ERROR,
        entry,
        message.formatted(
            entry.key(), owner.selectors().get(0), owner.plugins().replace("|", " or ")),
        "Delete it, or name that plugin.");
  }

  private static void require(Reading reading, String key, Owner owner) {
    if (reading.entry(key).isEmpty()) {
      reading.missing(key, "which acct_gather_profile/%s needs".formatted(owner.plugins()));
    }
  }
}
