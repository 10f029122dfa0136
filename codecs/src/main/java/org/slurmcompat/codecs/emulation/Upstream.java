package org.slurmcompat.codecs.emulation;

import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/** The controller as an emulation sees it: one that speaks the client's release. */
public interface Upstream {
  Release clientRelease();

  SlurmVersion controllerVersion();

  Sender sender();

  /** Sends a request as the caller and waits for the reply, which may be a return code. */
  Message ask(Message request);

  /** The same with a reader of its own, for a reply too long to decode whole. */
  default Message ask(Message request, Reader reader) {
    Message reply = ask(request);
    return reader.read(reply.type(), clientRelease(), reply.encode(clientRelease()));
  }

  /** Makes values of a body, as {@link Message#decode} does. */
  interface Reader {
    Message read(String type, Release release, byte[] body);
  }
}
