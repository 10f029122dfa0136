package org.slurmcompat.matrix.conf;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmcompat.matrix.HostPort;

/**
 * One slurmctld.
 *
 * @param address the host name or address to connect to
 * @param ports it listens on each of them
 */
public record Controller(String name, String address, PortRange ports) {
  private static final PortRange DEFAULT_PORTS = new PortRange(6817, 6817);
  private static final String NAME = "[^(),][^()]*";
  private static final Pattern NAME_AND_ADDRESS =
      Pattern.compile("(" + NAME + ")(?:\\(([^()]+)\\))?");

  /** The address with the first port. */
  public HostPort endpoint() {
    return new HostPort(address, ports.first());
  }

  /** The primary, then its backups. */
  static List<Controller> listedIn(SlurmConf conf) {
    PortRange ports = conf.entry("SlurmctldPort").map(PortRange::of).orElse(DEFAULT_PORTS);
    List<Controller> controllers = new ArrayList<>();
    for (Entry entry : conf.all("SlurmctldHost")) {
      Matcher parts = NAME_AND_ADDRESS.matcher(entry.value());
      if (!parts.matches()) {
        throw entry.problem("is not NAME or NAME(ADDRESS)");
      }
      String name = parts.group(1);
      controllers.add(new Controller(name, parts.group(2) == null ? name : parts.group(2), ports));
    }
    if (controllers.isEmpty()) {
      String primary =
          conf.entry("ControlMachine")
              .map(Controller::bareName)
              .orElseThrow(
                  () -> new IllegalArgumentException(conf.file() + " names no SlurmctldHost"));
      controllers.add(new Controller(primary, conf.value("ControlAddr").orElse(primary), ports));
      conf.entry("BackupController")
          .map(Controller::bareName)
          .map(name -> new Controller(name, conf.value("BackupAddr").orElse(name), ports))
          .ifPresent(controllers::add);
    }
    return List.copyOf(controllers);
  }

  private static String bareName(Entry entry) {
    if (!entry.value().matches(NAME)) {
      throw entry.problem("is not a host name");
    }
    return entry.value();
  }
}
