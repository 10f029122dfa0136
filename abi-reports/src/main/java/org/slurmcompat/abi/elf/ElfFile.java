package org.slurmcompat.abi.elf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.zip.InflaterInputStream;

/** An open ELF file of either width and byte order: its header, segments and sections. */
public final class ElfFile implements Closeable {
  /** The most that is read or inflated in one piece. Slurm's largest section is about 5 MiB. */
  static final int MAX_PIECE_BYTES = 1 << 30;

  static final int PT_LOAD = 1;
  static final int PT_DYNAMIC = 2;
  private static final int PT_INTERP = 3;
  private static final byte[] MAGIC = {0x7f, 'E', 'L', 'F'};
  private static final int SHT_NOBITS = 8;
  private static final int SHF_COMPRESSED = 0x800;
  private static final int SHN_XINDEX = 0xffff;
  private static final int COMPRESS_ZSTD = 2;

  record Segment(long type, long offset, long address, long size) {}

  record Section(String name, long type, long flags, long offset, long size) {}

  /** A step of parsing, which may run off the end of its bytes. */
  public interface Parser<T> {
    T run() throws IOException;
  }

  private final String label;
  private final FileChannel channel;
  private final long length;
  private final int wordSize;
  private final ByteOrder order;
  private final List<Segment> segments = new ArrayList<>();
  private final List<Section> sections = new ArrayList<>();
  private final int machine;

  private ElfFile(String label, FileChannel channel) throws IOException {
    this.label = label;
    this.channel = channel;
    this.length = channel.size();
    if (!hasMagic(bytes(0, Math.min(length, MAGIC.length)))) {
      throw new IOException(label + " is not an ELF file");
    }
    byte[] identity = bytes(0, 16);
    if (identity[4] < 1 || identity[4] > 2 || identity[5] < 1 || identity[5] > 2) {
      throw corrupt("its header gives an unknown word size or byte order");
    }
    this.wordSize = identity[4] * 4;
    this.order = identity[5] == 1 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
    Cursor header = read(16, 24 + 3L * wordSize);
    this.machine = header.skip(2).u16();
    parse(() -> readTables(header));
  }

  /** Opens {@code path}, which errors call {@code label}. */
  public static ElfFile open(Path path, String label) throws IOException {
    if (!Files.isRegularFile(path)) {
      throw new IOException(label + (Files.exists(path) ? " is not a file" : ": no such file"));
    }
    FileChannel channel = FileChannel.open(path);
    try {
      return new ElfFile(label, channel);
    } catch (IOException failure) {
      channel.close();
      throw failure;
    }
  }

  public static ElfFile open(Path path) throws IOException {
    return open(path, path.toString());
  }

  public static boolean isElf(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return hasMagic(in.readNBytes(MAGIC.length));
    }
  }

  public static boolean hasMagic(byte[] head) {
    return head.length >= MAGIC.length
        && Arrays.equals(head, 0, MAGIC.length, MAGIC, 0, MAGIC.length);
  }

  public String label() {
    return label;
  }

  /** Equal for two files exactly when one process can load both. */
  public String architecture() {
    String name =
        switch (machine) {
          case 3, 62 -> "x86";
          case 20, 21 -> "ppc";
          case 22 -> "s390";
          case 40, 183 -> "arm";
          case 243 -> "riscv";
          default -> "machine" + machine;
        };
    return name + "-" + wordSize * 8 + (order.equals(ByteOrder.BIG_ENDIAN) ? "be" : "");
  }

  /** Whether the file names a loader, as programs do and nearly no library does. */
  public boolean isProgram() {
    return segments.stream().anyMatch(segment -> segment.type() == PT_INTERP);
  }

  /** The path of a program's loader; empty for a library. */
  public String interpreter() throws IOException {
    for (Segment segment : segments) {
      if (segment.type() == PT_INTERP && segment.size() > 0) {
        return parse(() -> read(segment.offset(), segment.size()).string());
      }
    }
    return "";
  }

  /** Runs {@code parser}, and reports a wild offset or count as damage to this file. */
  public <T> T parse(Parser<T> parser) throws IOException {
    try {
      return parser.run();
    } catch (IndexOutOfBoundsException | ArithmeticException wild) {
      throw new IOException(label + " is corrupt: an offset or size points outside its data", wild);
    }
  }

  public IOException corrupt(String cause) {
    return new IOException(label + " is corrupt: " + cause);
  }

  public boolean hasSection(String name) {
    return find(name).isPresent();
  }

  /** The content of a section, inflated if it is compressed; empty if the file has none. */
  public Cursor section(String name) throws IOException {
    Optional<Section> found = find(name);
    if (found.isEmpty()) {
      return new Cursor(new byte[0], order);
    }
    Section section = found.get();
    Cursor stored = read(section.offset(), section.size());
    if ((section.flags() & SHF_COMPRESSED) != 0) {
      boolean zstd = stored.u32() == COMPRESS_ZSTD;
      long size = stored.skip(wordSize - 4L).unsigned(wordSize);
      return inflate(name, stored.skip(wordSize), size, zstd);
    }
    if (!section.name().equals(name)) {
      return inflate(name, stored, ByteBuffer.wrap(stored.skip(4).take(8)).getLong(), false);
    }
    return stored;
  }

  /** The constant data as one character a byte, to search for version strings. */
  public String constants() throws IOException {
    Cursor data = parse(() -> section(".rodata"));
    return new String(data.take(data.remaining()), ISO_8859_1);
  }

  /** The initial value of an exported variable; empty if the file stores none. */
  public Optional<Cursor> valueOf(Symbol symbol) throws IOException {
    return segmentHolding(symbol.address()).isEmpty()
        ? Optional.empty()
        : Optional.of(readAddress(symbol.address(), symbol.size()));
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  int wordSize() {
    return wordSize;
  }

  List<Segment> segments() {
    return segments;
  }

  List<Section> sections() {
    return sections;
  }

  Cursor read(long offset, long size) throws IOException {
    return new Cursor(bytes(offset, size), order);
  }

  /** Up to {@code size} bytes that the loader would map at {@code address}. */
  Cursor readAddress(long address, long size) throws IOException {
    Segment segment =
        segmentHolding(address).orElseThrow(() -> corrupt("a table lies outside every segment"));
    long into = address - segment.address();
    return read(segment.offset() + into, Math.min(size, segment.size() - into));
  }

  private Optional<Segment> segmentHolding(long address) {
    return segments.stream()
        .filter(s -> s.type() == PT_LOAD)
        .filter(s -> address >= s.address() && address - s.address() < s.size())
        .findFirst();
  }

  /** Old linkers mark a compressed section by calling it .zdebug. */
  private Optional<Section> find(String name) {
    String compressed = name.replace(".debug", ".zdebug");
    for (Section section : sections) {
      if (section.type() != SHT_NOBITS
          && (section.name().equals(name) || section.name().equals(compressed))) {
        return Optional.of(section);
      }
    }
    return Optional.empty();
  }

  private Cursor inflate(String name, Cursor stored, long size, boolean zstd) throws IOException {
    requireReadable(size);
    InputStream packed = new ByteArrayInputStream(stored.take(stored.remaining()));
    byte[] content;
    try (InputStream in =
        zstd ? new ZstdInputStreamNoFinalizer(packed) : new InflaterInputStream(packed)) {
      content = in.readNBytes((int) size);
    } catch (IOException failure) {
      throw corrupt(name + " does not decompress (" + failure.getMessage() + ")");
    }
    if (content.length != size) {
      throw corrupt(name + " is shorter than it claims");
    }
    return new Cursor(content, order);
  }

  private ElfFile readTables(Cursor header) throws IOException {
    long segmentsAt = header.skip(4L + wordSize).unsigned(wordSize);
    long sectionsAt = header.unsigned(wordSize);
    long segmentSize = header.skip(6).u16();
    int segmentCount = header.u16();
    Cursor table = read(segmentsAt, segmentSize * segmentCount);
    for (int i = 0; i < segmentCount; i++) {
      Cursor entry = table.at(i * segmentSize);
      long type = entry.u32();
      long offset = entry.skip(wordSize - 4L).unsigned(wordSize);
      long address = entry.unsigned(wordSize);
      segments.add(new Segment(type, offset, address, entry.skip(wordSize).unsigned(wordSize)));
    }
    if (sectionsAt != 0) {
      readSections(sectionsAt, header.u16(), header.u16(), header.u16());
    } else {
      for (Segment segment : segments) {
        requirePresent(segment.offset(), segment.size());
      }
    }
    return this;
  }

  private void readSections(long at, long entrySize, long count, long namesIndex)
      throws IOException {
    // With 65,280 sections or more, the count and the names' index move into the first entry.
    Cursor first = read(at, entrySize).skip(8 + 3L * wordSize);
    long largeCount = first.unsigned(wordSize);
    long total = count == 0 ? largeCount : count;
    Cursor table = read(at, Math.multiplyExact(entrySize, total));
    long index = namesIndex == SHN_XINDEX ? first.u32() : namesIndex;
    if (index == 0) {
      return;
    }
    Cursor namesEntry = table.at(index * entrySize).skip(8 + 2L * wordSize);
    Cursor names = read(namesEntry.unsigned(wordSize), namesEntry.unsigned(wordSize));
    for (long i = 0; i < total; i++) {
      Cursor entry = table.at(i * entrySize);
      sections.add(
          new Section(
              names.at(entry.u32()).string(),
              entry.u32(),
              entry.unsigned(wordSize),
              entry.skip(wordSize).unsigned(wordSize),
              entry.unsigned(wordSize)));
    }
  }

  private byte[] bytes(long offset, long size) throws IOException {
    requirePresent(offset, size);
    requireReadable(size);
    ByteBuffer buffer = ByteBuffer.allocate((int) size);
    while (buffer.hasRemaining()) {
      if (channel.read(buffer, offset + buffer.position()) < 0) {
        throw new IOException(label + " shrank while it was being read");
      }
    }
    return buffer.array();
  }

  private void requirePresent(long offset, long size) throws IOException {
    if (offset < 0 || size < 0 || (size > 0 && offset > length - size)) {
      throw new IOException(
          "%s is truncated: it ends at byte %d, but has %s bytes of content at byte %s"
              .formatted(
                  label, length, Long.toUnsignedString(size), Long.toUnsignedString(offset)));
    }
  }

  private void requireReadable(long size) throws IOException {
    if (size < 0 || size > MAX_PIECE_BYTES) {
      throw new IOException(label + " has a section above the limit of 1 GiB");
    }
  }
}
