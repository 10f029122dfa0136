package org.slurmcompat.codecs.steps;

import static org.slurmcompat.codecs.steps.CarriedCredential.FIELD;

import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.RecordLayout;
import org.slurmcompat.codecs.layout.Type;
import org.slurmcompat.codecs.value.Decoder;
import org.slurmcompat.codecs.value.Encoder;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * How the credential for a step or a broadcast lies on the wire, which the site's CredType decides.
 * A decoded message always has it as a record, so nothing else need know of the difference.
 */
public enum CredentialForm {
  /** cred/munge: the fields, and then a signature. */
  RECORD,

  /** cred/slurm: one JSON Web Token, which is also the decoded record's signature. */
  TOKEN;

  public Message decode(String type, Release release, byte[] bytes) {
    RecordLayout layout = Layouts.shipped().body(type, release);
    if (!concerns(layout)) {
      return Message.decode(type, release, bytes);
    }
    Struct body = Decoder.decode(layout.with(FIELD, Type.Text.STR), bytes);
    if (body.has(FIELD)) {
      body.set(FIELD, CredentialTokens.read(kindIn(layout), body.text(FIELD), release));
    }
    return new Message(type, body);
  }

  /** For a message that holds the controller's own credential. */
  public byte[] encodeForNode(Message message, Release release) {
    return encode(message, release, (kind, credential) -> credential.text("signature"));
  }

  /** For a message that holds an {@link CarriedCredential#envelope}. */
  public byte[] encodeForCommand(Message message, Release release) {
    return encode(
        message, release, (kind, envelope) -> CredentialTokens.unsigned(kind, envelope, release));
  }

  private byte[] encode(
      Message message,
      Release release,
      BiFunction<CarriedCredential.Kind, Struct, @Nullable String> token) {
    RecordLayout layout = Layouts.shipped().body(message.type(), release);
    if (!concerns(layout) || !message.body().has(FIELD)) {
      return message.encode(release);
    }
    Struct body = new Struct();
    message.body().asMap().forEach(body::set);
    body.set(FIELD, token.apply(kindIn(layout), body.struct(FIELD)));
    return Encoder.encode(layout.with(FIELD, Type.Text.STR), body);
  }

  private boolean concerns(RecordLayout layout) {
    return this == TOKEN && layout.has(FIELD);
  }

  private static CarriedCredential.Kind kindIn(RecordLayout message) {
    return CarriedCredential.Kind.of(((Type.Nested) message.field(FIELD).type()).layout());
  }
}
