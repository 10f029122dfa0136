package org.slurmcompat.gateway.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** Reads the command lines of the srun processes on this host, as ps does. */
final class RunningSruns {
  static final int MAX_BYTES = 64 * 1024;
  private static final int MAX_WAITING = 1000;
  private static final int PATIENCE_SECONDS = 3;
  private static final Pattern LOADER = Pattern.compile("(^|/)ld[-\\w.]{0,30}\\.so[.\\d]{0,9}$");

  /** A process can make this read hang, so no other work shares its thread. */
  private static final Executor READER =
      new ThreadPoolExecutor(
          0,
          1,
          1,
          TimeUnit.MINUTES,
          new ArrayBlockingQueue<>(MAX_WAITING),
          new DefaultThreadFactory("srun-lines", true),
          new ThreadPoolExecutor.DiscardPolicy());

  private RunningSruns() {}

  /** Empty unless this process can be seen in time, and is an srun of that user. */
  static CompletableFuture<Optional<List<String>>> wordsOf(long pid, long uid) {
    return CompletableFuture.supplyAsync(() -> read(pid, uid), READER)
        .completeOnTimeout(Optional.empty(), PATIENCE_SECONDS, TimeUnit.SECONDS);
  }

  private static Optional<List<String>> read(long pid, long uid) {
    Path process = Path.of("/proc", Long.toString(pid));
    try (InputStream line = Files.newInputStream(process.resolve("cmdline"))) {
      if (Integer.toUnsignedLong((int) Files.getAttribute(process, "unix:uid")) != uid) {
        return Optional.empty();
      }
      List<String> words = List.of(new String(line.readNBytes(MAX_BYTES), UTF_8).split("\0"));
      return Optional.of(withoutLoader(words)).filter(all -> !all.isEmpty() && isSrun(all.get(0)));
    } catch (IOException hiddenOrElsewhere) {
      return Optional.empty();
    }
  }

  /** A relocated installation starts its programs through a dynamic loader of its own. */
  private static List<String> withoutLoader(List<String> words) {
    return !words.isEmpty() && LOADER.matcher(words.get(0)).find()
        ? words.stream().dropWhile(word -> !isSrun(word)).toList()
        : words;
  }

  private static boolean isSrun(String word) {
    return ("/" + word).endsWith("/srun");
  }
}
