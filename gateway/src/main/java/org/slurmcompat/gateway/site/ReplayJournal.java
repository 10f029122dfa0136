package org.slurmcompat.gateway.site;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import org.slurmcompat.codecs.auth.ReplayCache;

/**
 * Keeps the ids of used credentials in files, so that neither a restart nor a crash lets one be
 * used again. A file holds those that expire in the same five minutes, and is deleted after them.
 */
public final class ReplayJournal implements ReplayCache.Journal, Closeable {
  /** The number is the format's version. */
  private static final String FOLDER = "used-credentials-1";

  private static final long SECONDS_PER_FILE = 300;
  private static final int ENTRY_BYTES = 4 * Long.BYTES;

  private final Path folder;
  private final Clock clock;
  private final FileChannel lock;
  private final NavigableMap<Long, FileChannel> files = new TreeMap<>();

  /** Takes the directory for this process alone. */
  public ReplayJournal(Path stateDirectory, Clock clock) throws IOException {
    this.clock = clock;
    this.folder = PrivateFolder.in(stateDirectory, FOLDER);
    try {
      this.lock = FileChannel.open(folder.resolve("lock"), CREATE, WRITE);
    } catch (FileSystemException e) {
      throw new IOException("cannot write in the state directory " + stateDirectory, e);
    }
    if (lock.tryLock() == null) {
      lock.close();
      throw new InUse(stateDirectory);
    }
  }

  /** Another process has the journal. */
  public static final class InUse extends IOException {
    private static final long serialVersionUID = 1L;

    InUse(Path stateDirectory) {
      super("another gateway uses the state directory " + stateDirectory);
    }
  }

  /** Whether any gateway has kept a journal here. */
  public static boolean existsIn(Path stateDirectory) {
    return Files.isDirectory(stateDirectory.resolve(FOLDER));
  }

  /** Gives the cache what earlier processes wrote. */
  public void restoreInto(ReplayCache cache) throws IOException {
    try (DirectoryStream<Path> written = Files.newDirectoryStream(folder, "[0-9]*[0-9]")) {
      for (Path file : written) {
        ByteBuffer entries = ByteBuffer.wrap(Files.readAllBytes(file));
        while (entries.remaining() >= ENTRY_BYTES) {
          cache.restore(
              new UUID(entries.getLong(), entries.getLong()), entries.getLong(), entries.getLong());
        }
        file(Long.parseLong(file.getFileName().toString()));
      }
    }
  }

  @Override
  public synchronized void append(UUID id, long uid, long expires) throws IOException {
    try {
      write(id, uid, expires);
    } catch (IOException e) {
      throw new IOException(PrivateFolder.unwritable(folder, e), e);
    }
  }

  private void write(UUID id, long uid, long expires) throws IOException {
    deleteExpired();
    FileChannel file = file(expires / SECONDS_PER_FILE);
    ByteBuffer entry = ByteBuffer.allocate(ENTRY_BYTES);
    entry
        .putLong(id.getMostSignificantBits())
        .putLong(id.getLeastSignificantBits())
        .putLong(uid)
        .putLong(expires)
        .flip();
    // An entry that a full disk cut short is overwritten.
    if (file.write(entry, file.size() / ENTRY_BYTES * ENTRY_BYTES) != ENTRY_BYTES) {
      throw new IOException("No space left on device");
    }
  }

  private synchronized FileChannel file(long period) throws IOException {
    FileChannel file = files.get(period);
    if (file == null) {
      file = FileChannel.open(folder.resolve(Long.toString(period)), CREATE, WRITE);
      files.put(period, file);
    }
    return file;
  }

  private void deleteExpired() throws IOException {
    long oldestNeeded = clock.instant().getEpochSecond() / SECONDS_PER_FILE - 1;
    while (!files.isEmpty() && files.firstKey() < oldestNeeded) {
      Map.Entry<Long, FileChannel> expired = files.pollFirstEntry();
      expired.getValue().close();
      Files.deleteIfExists(folder.resolve(expired.getKey().toString()));
    }
  }

  @Override
  public synchronized void close() throws IOException {
    for (FileChannel file : files.values()) {
      file.close();
    }
    lock.close();
  }
}
