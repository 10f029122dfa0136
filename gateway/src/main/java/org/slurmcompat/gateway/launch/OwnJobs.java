package org.slurmcompat.gateway.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.controller.ClusterId;
import org.slurmcompat.gateway.site.PrivateFolder;

/**
 * The jobs that an srun up to 21.08 has asked for, until it has created its step. They are files,
 * since the step may come to another process than the job did.
 */
public final class OwnJobs {
  /** The number is the format's version. */
  private static final String FOLDER = "awaited-steps-1";

  /** Only an srun that ends before its step leaves its file behind. */
  private static final Duration LONGEST_WAIT = Duration.ofDays(60);

  private static final Logger LOG = LoggerFactory.getLogger(OwnJobs.class);

  private final Path folder;

  private final String suffix;

  public OwnJobs(Path stateDirectory) throws IOException {
    suffix = "";
    folder = PrivateFolder.in(stateDirectory, FOLDER);
    long oldest = System.currentTimeMillis() - LONGEST_WAIT.toMillis();
    try (Stream<Path> files = Files.list(folder)) {
      files.map(Path::toFile).filter(file -> file.lastModified() < oldest).forEach(File::delete);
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
          file(uid, job), asked.number("cpus_per_task") + " " + asked.number("shared"));
    } catch (IOException e) {
      LOG.warn("job {}: {}", job, PrivateFolder.unwritable(folder, e));
    }
  }

  /** What srun asked of this job, or null if it is another command's. */
  @Nullable Struct find(long uid, long job) {
    try {
      String[] numbers = Files.readString(file(uid, job)).split(" ", -1);
      return numbers.length != 2
          ? null
          : new Struct()
              .set("cpus_per_task", Long.parseLong(numbers[0]))
              .set("shared", Long.parseLong(numbers[1]));
    } catch (IOException | NumberFormatException none) {
      return null;
    }
  }

  void remove(long uid, long job) {
    file(uid, job).toFile().delete();
  }

  private Path file(long uid, long job) {
    return folder.resolve(uid + "-" + job + suffix);
  }
}
