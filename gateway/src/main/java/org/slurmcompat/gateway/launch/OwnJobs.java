package org.slurmcompat.gateway.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.slurmcompat.codecs.layout.Unset.NO_VAL;
import static org.slurmcompat.codecs.layout.Unset.NO_VAL16;

import java.io.File;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.controller.ClusterId;
import org.slurmcompat.gateway.site.PrivateFolder;

/**
 * The jobs that an srun has asked for, until it has created its step. They are files, since the
 * step may come to another process than the job did.
 */
public final class OwnJobs {
  /** Each version of the format has a folder. Only the last is written. */
  private static final int VERSION = 3;

  /** A file holds the values of these fields. Each version added one to the first. */
  private static final List<String> FIELDS =
      List.of("cpus_per_task", "shared", "ntasks_per_core", "num_tasks");

  /** Only an srun that ends before its step leaves its file behind. */
  private static final Duration LONGEST_WAIT = Duration.ofDays(60);

  private static final Logger LOG = LoggerFactory.getLogger(OwnJobs.class);

  private final Path folder;

  private final String suffix;

  public OwnJobs(Path stateDirectory) throws IOException {
    suffix = "";
    folder = PrivateFolder.in(stateDirectory, folderOf(VERSION));
    for (int version = 1; version <= VERSION; version++) {
      if (Files.isDirectory(stateDirectory.resolve(folderOf(version)))) {
        forgetAbandoned(PrivateFolder.in(stateDirectory, folderOf(version)));
      }
    }
  }

  private OwnJobs(Path folder, String suffix) {
    this.folder = folder;
    this.suffix = suffix;
  }

  /** Those of one cluster, since each numbers its own jobs. */
  public OwnJobs on(ClusterId cluster) {
    return cluster.isOwn()
        ? this
        : new OwnJobs(folder, "-" + URLEncoder.encode(cluster.other(), UTF_8));
  }

  void add(long uid, long job, Struct asked) {
    try {
      Files.writeString(
          file(VERSION, uid, job),
          FIELDS.stream().map(field -> Long.toString(asked.number(field))).collect(joining(" ")));
    } catch (IOException e) {
      LOG.warn("job {}: {}", job, PrivateFolder.unwritable(folder, e));
    }
  }

  /** What srun asked of this job, or null if it is another command's. */
  @Nullable Struct find(long uid, long job) {
    Struct asked = null;
    for (int version = VERSION; version > 0 && asked == null; version--) {
      asked = read(file(version, uid, job), version + 1);
    }
    return asked;
  }

  void remove(long uid, long job) {
    for (int version = 1; version <= VERSION; version++) {
      file(version, uid, job).toFile().delete();
    }
  }

  private static @Nullable Struct read(Path file, int count) {
    try {
      String[] numbers = Files.readString(file).split(" ", -1);
      if (numbers.length != count) {
        return null;
      }
      Struct asked = new Struct().set("ntasks_per_core", NO_VAL16).set("num_tasks", NO_VAL);
      for (int i = 0; i < count; i++) {
        asked.set(FIELDS.get(i), Long.parseLong(numbers[i]));
      }
      return asked;
    } catch (IOException | NumberFormatException none) {
      return null;
    }
  }

  private static void forgetAbandoned(Path folder) throws IOException {
    long oldest = System.currentTimeMillis() - LONGEST_WAIT.toMillis();
    try (Stream<Path> files = Files.list(folder)) {
      files.map(Path::toFile).filter(file -> file.lastModified() < oldest).forEach(File::delete);
    }
  }

  private Path file(int version, long uid, long job) {
    return folder.resolveSibling(folderOf(version)).resolve(uid + "-" + job + suffix);
  }

  private static String folderOf(int version) {
    return "awaited-steps-" + version;
  }
}
