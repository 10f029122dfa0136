package org.slurmcompat.matrix.conf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.slurmcompat.matrix.rules.Severity;

/** What slurmdbd demands of its file. */
final class DbdRules {
  private DbdRules() {}

  static void check(Reading reading, ConfRoot root) throws IOException {
    SettingRules.bothProtocolsOff(reading);
    if (reading.entry("StorageType").isEmpty()) {
      reading.missing("StorageType", "which slurmdbd needs");
    }
    reading
        .with("StorageType", "/slurmdbd")
        .or(() -> reading.with("StorageType", "/none").filter(it -> reading.in("23.11..")))
        .ifPresent(
            it ->
                reading.badValue(it, "is for slurm.conf alone", "Write accounting_storage/mysql."));
    for (Path file : reading.conf().files()) {
      boolean isMain = file.equals(reading.conf().file());
      String mode = PosixFilePermissions.toString(Files.getPosixFilePermissions(root.real(file)));
      boolean allowed =
          mode.equals("rw-------") || (isMain && mode.equals("rw-r-----") && reading.in("25.11.."));
      if (!allowed && reading.in(isMain ? "20.11.." : "23.02..")) {
        String message = "the file's permissions are %s, and slurmdbd %s demands rw-------";
        // A copy in a repository or a home has other permissions than the installed file.
        boolean isInstalled = file.toAbsolutePath().normalize().startsWith("/etc");
        reading.add(
            "conf.permissions",
            isInstalled && isMain ? Severity.ERROR : Severity.WARNING,
            new Place(file, 1),
            "",
            message.formatted(mode, reading.release()),
            "");
      }
    }
  }
}
