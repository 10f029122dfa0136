package org.slurmcompat.codecs.recording;

import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.RecordLayout;
import org.slurmcompat.codecs.value.Decoder;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** Prints a recording, field by field. */
public final class Listing {
  private final Layouts layouts;
  private final PrintWriter out;
  private boolean decodedAll = true;

  /** That of the last header, which is all that a connection to slurmdbd says of its release. */
  private Release lastRelease = Release.newest();

  private Listing(Layouts layouts, PrintWriter out) {
    this.layouts = layouts;
    this.out = out;
  }

  /** Returns whether every message was decoded to its last byte. */
  public static boolean print(Recording recording, Layouts layouts, PrintWriter out) {
    Listing listing = new Listing(layouts, out);
    listing.summary(recording);
    int number = 0;
    for (Recording.Exchange exchange : recording.exchanges()) {
      number++;
      listing.frame("request " + number, exchange.request());
      listing.frame("reply " + number, exchange.reply());
    }
    out.flush();
    return listing.decodedAll;
  }

  private void summary(Recording recording) {
    out.println("command: " + FieldPrinter.escaped(String.join(" ", recording.command())));
    out.println("client: " + versionText(recording.client()));
    out.println("controller: " + versionText(recording.controller()));
    out.println("exit code: " + recording.exitCode());
    recording
        .stdout()
        .lines()
        .forEach(line -> out.println("stdout: " + FieldPrinter.escaped(line)));
    recording
        .stderr()
        .lines()
        .forEach(line -> out.println("stderr: " + FieldPrinter.escaped(line)));
  }

  private static String versionText(@Nullable String version) {
    return version == null ? "not recorded" : FieldPrinter.escaped(version);
  }

  private void frame(String title, @Nullable RecordedFrame recorded) {
    out.println();
    if (recorded == null) {
      out.println(title + ": none, the connection was closed");
      return;
    }
    Frame frame;
    try {
      frame = recorded.frame(lastRelease);
    } catch (MalformedMessage e) {
      out.println("%s: %d bytes".formatted(title, recorded.bytes().length));
      failure(e.getMessage());
      return;
    }
    Header header = frame.header();
    lastRelease = header.release();
    String name = layouts.messageName(header.type(), header.release());
    out.println(
        "%s: %s (%d) of Slurm %s, flags 0x%x, %s, body of %d bytes"
            .formatted(
                title,
                name,
                header.type(),
                header.release(),
                header.flags(),
                header.hasAuthBlock() ? frame.auth() : "no credential",
                frame.body().length));
    body(name, header.release(), frame.body());
  }

  private void body(String name, Release release, byte[] body) {
    if (layouts.message(name, release).isEmpty()) {
      failure("this message has no layout");
      return;
    }
    RecordLayout layout = layouts.body(name, release);
    FieldPrinter fields = new FieldPrinter(layouts, release, out);
    Struct values = new Struct();
    try {
      Decoder.decodeInto(values, layout, body);
      fields.print(layout, values);
    } catch (MalformedMessage e) {
      fields.print(layout, values);
      failure(e.getMessage());
    }
  }

  private void failure(@Nullable String cause) {
    decodedAll = false;
    out.println("  cannot decode: " + cause);
  }
}
