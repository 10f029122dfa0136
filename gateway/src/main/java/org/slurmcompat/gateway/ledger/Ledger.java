package org.slurmcompat.gateway.ledger;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.gateway.net.Failure;
import org.slurmcompat.gateway.pipeline.Party;
import org.slurmcompat.gateway.site.PrivateFolder;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.Release;

/**
 * The notes of one gateway process, a file each, in a directory that it keeps locked. A note is a
 * receipt signed as its user, so the state directory alone lets nobody act for another.
 */
public final class Ledger implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(Ledger.class);

  /** The number is the format's version. */
  private static final String FOLDER = "carried-1";

  private static final String LOCK = "lock";
  private static final String NOTES = "*.note";

  /** A note that has been verified, and the name of its file. */
  public record Page(String name, Party party, Note note) {}

  private static final class Json {
    static final ObjectMapper MAPPER =
        new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
  }

  private final Path folder;
  private final Path own;
  private final FileChannel lock;

  public Ledger(Path stateDirectory) throws IOException {
    folder = PrivateFolder.in(stateDirectory, FOLDER);
    own = folder.resolve(UUID.randomUUID().toString());
    // It gets its name only when it is locked, lest another take it for abandoned.
    Path unnamed = Files.createTempDirectory(folder, ".");
    lock = FileChannel.open(unnamed.resolve(LOCK), CREATE, WRITE);
    lock.lock();
    Files.move(unnamed, own);
  }

  public static String newName() {
    return UUID.randomUUID() + ".note";
  }

  /** Fails as {@code FAULT}, and then leaves the page as it was. This blocks. */
  public void write(Page page) throws AuthFailure {
    Path draft = own.resolve(page.name + ".new");
    try {
      Files.write(draft, page.party.receipt(Json.MAPPER.writeValueAsBytes(page.note)).encode());
      Files.move(draft, own.resolve(page.name), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      draft.toFile().delete();
      throw new Failure(Failure.Kind.FAULT, PrivateFolder.unwritable(folder, e), e);
    }
  }

  public void remove(String name) {
    own.resolve(name).toFile().delete();
  }

  /** Whether any other process has left a directory, or still has one. */
  public boolean hasOthers() throws IOException {
    return !others().isEmpty();
  }

  /** Makes the notes of every process that has ended this one's own. */
  public List<Page> adopt(Site site) throws IOException {
    List<Page> pages = new ArrayList<>();
    for (Path other : others()) {
      try (FileChannel theirs = FileChannel.open(other.resolve(LOCK), CREATE, WRITE)) {
        if (theirs.tryLock() != null) {
          for (Path file : list(other, NOTES)) {
            read(site, Files.move(file, own.resolve(file.getFileName()))).ifPresent(pages::add);
          }
          delete(other);
        }
      } catch (OverlappingFileLockException | NoSuchFileException notAbandoned) {
        LOG.debug("{} is in use, or has just been removed", other);
      }
    }
    return pages;
  }

  /** The notes of all processes, unverified: fit only to choose among what a user may do anyway. */
  public List<Note> allNotes() throws IOException {
    List<Note> notes = new ArrayList<>();
    for (Path directory : list(folder, "[!.]*")) {
      for (Path file : list(directory, NOTES)) {
        try {
          notes.add(parse(Frame.decode(Files.readAllBytes(file))));
        } catch (NoSuchFileException | MalformedMessage gone) {
          LOG.debug("{} names no job", file);
        }
      }
    }
    return notes;
  }

  private static Optional<Page> read(Site site, Path file) throws IOException {
    try {
      Frame receipt = Frame.decode(Files.readAllBytes(file));
      Note note = parse(receipt);
      Party party = Party.ofReceipt(site, Release.parse(note.release()), receipt);
      return Optional.of(new Page(file.getFileName().toString(), party, note));
    } catch (AuthFailure | IllegalArgumentException e) {
      LOG.warn("a command of an earlier gateway cannot be taken up: {}", e.getMessage());
      Files.delete(file);
      return Optional.empty();
    }
  }

  private static Note parse(Frame receipt) {
    try {
      return Json.MAPPER.readValue(receipt.body(), Note.class);
    } catch (IOException e) {
      throw new MalformedMessage("its note is damaged");
    }
  }

  private List<Path> others() throws IOException {
    return list(folder, "[!.]*").stream().filter(directory -> !directory.equals(own)).toList();
  }

  private static List<Path> list(Path directory, String pattern) throws IOException {
    List<Path> files = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory, pattern)) {
      entries.forEach(files::add);
    } catch (NoSuchFileException removed) {
      return List.of();
    }
    return files;
  }

  private static void delete(Path directory) throws IOException {
    for (Path file : list(directory, "*")) {
      Files.deleteIfExists(file);
    }
    Files.deleteIfExists(directory);
  }

  /** Any note stays, for the next process. */
  @Override
  public void close() throws IOException {
    try (lock) {
      if (list(own, NOTES).isEmpty()) {
        delete(own);
      }
    }
  }
}
