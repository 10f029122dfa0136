package org.slurmcompat.codecs.recording;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.auth.PayloadKind;
import org.slurmcompat.codecs.frame.AccountingFrame;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.matrix.Release;

/** What one side sent, with every credential overwritten in place. It need not be well-formed. */
public final class RecordedFrame {
  /** What the credential carried to bind it to the message, first byte included. */
  public record Payload(PayloadKind kind, String hex) {
    public byte[] bytes() {
      return HexFormat.of().parseHex(hex);
    }
  }

  @JsonProperty("frame")
  private final byte[] bytes;

  @JsonProperty("payload")
  private final @Nullable Payload payload;

  @JsonCreator
  private RecordedFrame(
      @JsonProperty("frame") byte[] bytes, @JsonProperty("payload") @Nullable Payload payload) {
    this.bytes = Blanking.frame(Objects.requireNonNull(bytes, "frame is missing"));
    this.payload = payload;
  }

  /** Records bytes as they were on the wire, length field included. */
  public static RecordedFrame of(byte[] captured) {
    return new RecordedFrame(captured, null);
  }

  /**
   * Also keeps the credential's payload, unless blanking changes the body that it describes.
   *
   * @param payloadOf opens a credential, as {@code Keys::payloadOf} does
   */
  public static RecordedFrame of(byte[] captured, Function<AuthBlock, Optional<byte[]>> payloadOf) {
    RecordedFrame bare = of(captured);
    try {
      Frame original = Frame.decode(captured);
      return payloadOf
          .apply(original.auth())
          .filter(unused -> Arrays.equals(original.body(), bare.frame().body()))
          .flatMap(
              bytes ->
                  PayloadKind.of(bytes)
                      .map(kind -> new Payload(kind, HexFormat.of().formatHex(bytes))))
          .map(payload -> new RecordedFrame(bare.bytes, payload))
          .orElse(bare);
    } catch (MalformedMessage stillWorthRecording) {
      return bare;
    }
  }

  public byte[] bytes() {
    return bytes.clone();
  }

  /** Throws {@link MalformedMessage} if the bytes are not exactly one frame. */
  public Frame frame() {
    return Frame.decode(bytes);
  }

  /**
   * As {@link #frame}, but also for a connection to slurmdbd, whose later messages have no header
   * and no credential. They are given those of an unsigned message in the connection's release.
   */
  public Frame frame(Release ofConnection) {
    if (!AccountingFrame.begins(bytes)) {
      return frame();
    }
    AccountingFrame frame = AccountingFrame.decode(bytes);
    if (frame.type() == AccountingFrame.OPENING) {
      return frame.signed();
    }
    Header header = Header.of(ofConnection, frame.type(), frame.body().length);
    return new Frame(header, new AuthBlock.None(0, 0, null), frame.body());
  }

  public Optional<Payload> payload() {
    return Optional.ofNullable(payload);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RecordedFrame that
        && Arrays.equals(bytes, that.bytes)
        && Objects.equals(payload, that.payload);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  @Override
  public String toString() {
    return "RecordedFrame[%d bytes]".formatted(bytes.length);
  }
}
