package org.slurmcompat.gateway;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import org.slurmcompat.codecs.auth.BodyHash;
import org.slurmcompat.codecs.auth.PayloadKind;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.munge.Credential;
import org.slurmcompat.codecs.munge.InvalidCredential;
import org.slurmcompat.codecs.munge.Munge;
import org.slurmcompat.codecs.munge.MungeKey;
import org.slurmcompat.codecs.munge.Suite;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** A site's files, and messages signed under its throw-away key. */
final class TestSite {
  final Path conf;
  final Path keyFile;
  volatile MungeKey key;

  TestSite(Path directory) throws IOException {
    conf = directory.resolve("slurm.conf");
    keyFile = directory.resolve("munge.key");
    changeKey("the first key, which is long enough");
  }

  void changeKey(String secret) throws IOException {
    Files.writeString(keyFile, secret);
    key = MungeKey.load(keyFile);
  }

  void configure(int port, String... lines) throws IOException {
    Files.writeString(
        conf,
        "ClusterName=test\nMessageTimeout=4\nSlurmctldPort=%d\n%s\n"
            .formatted(port, String.join("\n", lines)));
  }

  Frame signed(long uid, Release release, Message message) {
    return signed(uid, release, message.type(), message.encode(release));
  }

  Frame signed(long uid, Release release, String type, byte[] body) {
    Header header = Header.of(release, Layouts.shipped().messageNumber(type, release), body.length);
    BodyHash hash =
        new BodyHash(release.isBefore(Release.V22_05) ? PayloadKind.TYPE : PayloadKind.K12, header);
    hash.update(ByteBuffer.wrap(body));
    Credential credential =
        new Credential(
            0x7f000001,
            Instant.now().getEpochSecond(),
            300,
            uid,
            uid,
            Credential.ANY,
            Credential.ANY,
            HexFormat.of().formatHex(hash.finish()));
    return new Frame(
        header, new AuthBlock.Munge(Munge.encode(key, credential, Suite.DEFAULT)), body);
  }

  Credential credentialOf(Frame frame) throws InvalidCredential {
    return Munge.decode(key, ((AuthBlock.Munge) frame.auth()).credential()).credential();
  }

  static Message decode(Frame frame) {
    Release release = frame.header().release();
    return Message.decode(
        Layouts.shipped().messageName(frame.header().type(), release), release, frame.body());
  }

  static Message returnCode(long code) {
    return new Message("RESPONSE_SLURM_RC", new Struct().set("return_code", code));
  }

  /** Null if the peer closes without a frame. */
  static Frame read(Socket socket) throws IOException {
    DataInputStream in = new DataInputStream(socket.getInputStream());
    try {
      int length = in.readInt();
      return Frame.decode(
          ByteBuffer.allocate(4 + length).putInt(length).put(in.readNBytes(length)).array());
    } catch (EOFException | SocketException closed) {
      return null;
    }
  }
}
