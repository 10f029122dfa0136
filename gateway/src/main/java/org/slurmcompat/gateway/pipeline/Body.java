package org.slurmcompat.gateway.pipeline;

import java.nio.ByteBuffer;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.steps.CredentialForm;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.matrix.Release;

/** A message's body in one release, and the name of its type. */
public record Body(String type, Release release, ByteBuffer bytes) {
  public static Body of(Message message, Release release) {
    return new Body(message.type(), release, ByteBuffer.wrap(message.encode(release)));
  }

  /** For a message that may hold an envelope in place of a step's credential. */
  static Body forCommand(Message message, Release release, CredentialForm form) {
    return new Body(
        message.type(), release, ByteBuffer.wrap(form.encodeForCommand(message, release)));
  }

  /** For a message that may hold a step's credential. */
  public static Body forNode(Message message, Release release, CredentialForm form) {
    return new Body(message.type(), release, ByteBuffer.wrap(form.encodeForNode(message, release)));
  }

  public static Body of(Header header, byte[] bytes) {
    return new Body(typeOf(header), header.release(), ByteBuffer.wrap(bytes));
  }

  public static String typeOf(Header header) {
    return Layouts.shipped().messageName(header.type(), header.release());
  }

  /** A view of its own, since a cached body has many readers. */
  @Override
  public ByteBuffer bytes() {
    return bytes.duplicate();
  }

  public int size() {
    return bytes.remaining();
  }

  /** The header of a plain message with this body. */
  public Header header() {
    return Header.of(release, Layouts.shipped().messageNumber(type, release), size());
  }

  public Message decode() {
    return Message.decode(type, release, array());
  }

  /** For a message that may hold a step's credential. */
  public Message decode(CredentialForm form) {
    return form.decode(type, release, array());
  }

  /** Not to be changed: it is a copy only where it has to be. */
  public byte[] array() {
    if (bytes.hasArray() && bytes.arrayOffset() == 0 && bytes.array().length == size()) {
      return bytes.array();
    }
    byte[] copy = new byte[size()];
    bytes().get(copy);
    return copy;
  }
}
