package org.slurmcompat.codecs.value;

import java.util.List;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.matrix.Release;

/** A decoded message: the name of its type, and its body. */
public record Message(String type, Struct body) {
  /** Decodes a body of a message that the shipped layouts describe for this release. */
  public static Message decode(String type, Release release, byte[] body) {
    return new Message(type, Decoder.decode(Layouts.shipped().body(type, release), body));
  }

  public byte[] encode(Release release) {
    return Encoder.encode(Layouts.shipped().body(type, release), body);
  }

  /** The components of a heterogeneous job, or else the body alone. */
  public List<Struct> components() {
    return body.has("components") ? body.structs("components") : List.of(body);
  }
}
