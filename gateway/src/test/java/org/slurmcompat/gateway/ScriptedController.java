package org.slurmcompat.gateway;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.SlurmVersion;

/**
 * A peer that fails on cue. It shows how the gateway treats connections, and nothing about layouts.
 */
final class ScriptedController implements AutoCloseable {
  /** The reply to a client's request, or null to close without one. */
  interface Script {
    Frame answer(Frame request) throws Exception;
  }

  final List<Frame> received = new CopyOnWriteArrayList<>();
  volatile SlurmVersion version = SlurmVersion.parse("22.05.8");
  volatile boolean standby;
  volatile boolean servesHttp;
  volatile Script script = request -> reply(request, TestSite.returnCode(0));

  private final TestSite site;
  private final ServerSocket server;

  ScriptedController(TestSite site, String address, int port) throws IOException {
    this.site = site;
    server = new ServerSocket(port, 200, InetAddress.getByName(address));
    new Thread(this::acceptAll).start();
  }

  int port() {
    return server.getLocalPort();
  }

  Frame reply(Frame request, Message message) {
    return site.signed(0, request.header().release(), message);
  }

  private void acceptAll() {
    try {
      while (true) {
        Socket socket = server.accept();
        new Thread(() -> serve(socket)).start();
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void serve(Socket socket) {
    try (socket) {
      Frame request = TestSite.read(socket);
      if (servesHttp && !version.release().accepts(request.header().release())) {
        socket.getOutputStream().write("HTTP/1.1 400 BAD REQUEST\r\n\r\n".getBytes(US_ASCII));
        return;
      }
      Frame reply = answer(request);
      if (reply != null) {
        socket.getOutputStream().write(reply.encode());
      }
    } catch (Exception leftWithoutReply) {
      // As slurmctld does with what it cannot read or verify.
    }
  }

  private Frame answer(Frame request) throws Exception {
    site.credentialOf(request);
    if (!version.release().accepts(request.header().release())) {
      return null;
    }
    String type = TestSite.decode(request).type();
    if (type.equals("REQUEST_PING")) {
      return reply(request, TestSite.returnCode(0));
    }
    if (standby) {
      return reply(request, TestSite.returnCode(2027));
    }
    if (type.equals("REQUEST_BUILD_INFO")) {
      return reply(
          request,
          new Message("RESPONSE_BUILD_INFO", new Struct().set("version", version.toString())));
    }
    received.add(request);
    return script.answer(request);
  }

  @Override
  public void close() throws IOException {
    server.close();
  }
}
