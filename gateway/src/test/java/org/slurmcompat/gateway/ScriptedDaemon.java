package org.slurmcompat.gateway;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.slurmcompat.codecs.emulation.AccountingResult;
import org.slurmcompat.codecs.frame.AccountingFrame;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.munge.InvalidCredential;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * A slurmdbd that fails on cue. It shows how connections are treated, and nothing about layouts.
 */
final class ScriptedDaemon implements AutoCloseable {
  /** A result in the layout of 17.11, which has no flags. */
  private static final byte[] REJECTION_OF_19_05 =
      HexFormat.of().parseHex("0000000c" + "0599" + "00000000" + "ffffffff" + "1964");

  /** Each accepted opening's uid and release. */
  final List<String> openings = new CopyOnWriteArrayList<>();

  final List<String> requests = new CopyOnWriteArrayList<>();
  final AtomicInteger open = new AtomicInteger();
  volatile Release release = Release.V22_05;

  /** The reply to a request, or null to close without one. */
  volatile UnaryOperator<Message> script = request -> AccountingResult.answering(0, 0, null);

  private final TestSite site;
  private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());

  ScriptedDaemon(TestSite site) throws IOException {
    this.site = site;
    new Thread(this::acceptAll).start();
  }

  int port() {
    return server.getLocalPort();
  }

  /** Null if the peer closes without a frame. */
  static AccountingFrame read(Socket socket) throws IOException {
    DataInputStream in = new DataInputStream(socket.getInputStream());
    try {
      int length = in.readInt();
      return new AccountingFrame(in.readUnsignedShort(), in.readNBytes(length - Short.BYTES));
    } catch (EOFException | SocketException closed) {
      return null;
    }
  }

  static void write(Socket socket, Release release, Message message) throws IOException {
    int type = Layouts.shipped().messageNumber(message.type(), release);
    socket.getOutputStream().write(new AccountingFrame(type, message.encode(release)).encode());
  }

  static Message decode(AccountingFrame frame, Release release) {
    return Message.decode(
        Layouts.shipped().messageName(frame.type(), release), release, frame.body());
  }

  private void acceptAll() {
    try {
      while (true) {
        Socket socket = server.accept();
        open.incrementAndGet();
        new Thread(() -> serve(socket)).start();
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void serve(Socket socket) {
    try (socket) {
      Frame opening = read(socket).signed();
      Release spoken = opening.header().release();
      if (release == Release.V19_05 && spoken != release) {
        socket.getOutputStream().write(REJECTION_OF_19_05);
        return;
      }
      if (!release.accepts(spoken)) {
        write(
            socket,
            release,
            AccountingResult.answering(AccountingFrame.OPENING, 1005, "unreadable"));
        return;
      }
      openings.add(site.credentialOf(opening).uid() + " " + spoken);
      write(socket, spoken, AccountingResult.answering(spoken.protocol(), 0, null));
      for (AccountingFrame frame = read(socket); frame != null; frame = read(socket)) {
        Message reply = answer(decode(frame, spoken));
        if (reply == null) {
          return;
        }
        write(socket, spoken, reply);
      }
    } catch (IOException | InvalidCredential left) {
      // As slurmdbd does with a peer that has gone.
    } finally {
      open.decrementAndGet();
    }
  }

  private Message answer(Message request) {
    if (request.type().equals("DBD_GET_CONFIG")) {
      Struct version = new Struct().set("name", "SLURMDBD_VERSION").set("value", release + ".1");
      return new Message("DBD_GOT_CONFIG", new Struct().set("settings", List.of(version)));
    }
    requests.add(request.type());
    return script.apply(request);
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
