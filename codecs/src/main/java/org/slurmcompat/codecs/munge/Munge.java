package org.slurmcompat.codecs.munge;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.UUID;
import java.util.function.ToIntFunction;

/**
 * The credential format alone. Lifetime, restriction and replay are judged in the auth package,
 * through which all signing of messages goes.
 */
public final class Munge {
  private static final String PREFIX = "MUNGE:";
  private static final String SUFFIX = ":";
  private static final int VERSION = 3;
  private static final int MAX_PAYLOAD_BYTES = 1 << 20;
  private static final SecureRandom RANDOM = new SecureRandom();

  /** A credential whose MAC is right. {@code id}, the start of that MAC, identifies a replay. */
  public record Decoded(Credential credential, Suite suite, UUID id) {
    @Override
    public String toString() {
      return credential.toString();
    }
  }

  private Munge() {}

  public static String encode(MungeKey key, Credential credential, Suite suite) {
    if (!suite.isUsable()) {
      throw new IllegalArgumentException(
          "%s is too short for %s".formatted(suite.mac(), suite.cipher()));
    }
    byte[] plain = credential.pack(random(Credential.SALT_BYTES));
    byte[] packed = suite.zip().compress(plain);
    MungeZip zip = packed.length < plain.length ? suite.zip() : MungeZip.NONE;
    byte[] inner = zip == MungeZip.NONE ? plain : packed;

    byte[] iv = random(suite.cipher().blockLength);
    byte[] choices = {VERSION, (byte) suite.cipher().id, (byte) suite.mac().id, (byte) zip.id, 0};
    byte[] mac = suite.mac().of(key.macSubkey, choices, iv, inner);
    byte[] sealed = suite.cipher().encrypt(suite.mac().of(key.cipherSubkey, mac), iv, inner);

    ByteBuffer whole = ByteBuffer.allocate(choices.length + iv.length + mac.length + sealed.length);
    whole.put(choices).put(iv).put(mac).put(sealed);
    return PREFIX + Base64.getEncoder().encodeToString(whole.array()) + SUFFIX;
  }

  public static Decoded decode(MungeKey key, String text) throws InvalidCredential {
    return decode(key, text, MAX_PAYLOAD_BYTES);
  }

  /** Expands no compressed credential whose payload is above a limit. */
  public static Decoded decode(MungeKey key, String text, int maxPayloadBytes)
      throws InvalidCredential {
    try {
      return open(key, unarmor(text.strip()), Credential.FIXED_BYTES + maxPayloadBytes);
    } catch (BufferUnderflowException e) {
      throw new InvalidCredential("the credential is cut off");
    }
  }

  private static Decoded open(MungeKey key, byte[] whole, int maxExpandedBytes)
      throws InvalidCredential {
    ByteBuffer in = ByteBuffer.wrap(whole);
    if (in.get() != VERSION) {
      throw new InvalidCredential("the credential is not of MUNGE's version 3");
    }
    Suite suite =
        new Suite(
            byId(MungeCipher.values(), cipher -> cipher.id, in.get(), "cipher"),
            byId(MungeMac.values(), mac -> mac.id, in.get(), "MAC"),
            byId(MungeZip.values(), zip -> zip.id, in.get(), "compression"));
    if (!suite.isUsable()) {
      throw new InvalidCredential("the credential's MAC is too short for its cipher");
    }
    int realmLength = Byte.toUnsignedInt(in.get());
    in.get(new byte[realmLength]);
    byte[] iv = take(in, suite.cipher().blockLength);
    byte[] outer = Arrays.copyOf(whole, in.position());
    byte[] mac = take(in, suite.mac().length);
    byte[] dataKey = suite.mac().of(key.cipherSubkey, mac);
    byte[] padded = suite.cipher().decrypt(dataKey, iv, take(in, in.remaining()));

    // Bad padding costs a MAC like any other and gets the same answer, so it is no oracle.
    int padding = suite.cipher().paddingLength(padded);
    byte[] inner = Arrays.copyOf(padded, padded.length - Math.max(padding, 0));
    boolean macIsRight = MessageDigest.isEqual(mac, suite.mac().of(key.macSubkey, outer, inner));
    if (!macIsRight || padding < 0) {
      throw new InvalidCredential("the credential was made with another key, or was altered");
    }
    ByteBuffer id = ByteBuffer.wrap(mac);
    return new Decoded(
        Credential.unpack(suite.zip().expand(inner, maxExpandedBytes)),
        suite,
        new UUID(id.getLong(), id.getLong()));
  }

  private static byte[] unarmor(String text) throws InvalidCredential {
    if (!text.startsWith(PREFIX) || !text.endsWith(SUFFIX) || text.equals(PREFIX)) {
      throw new InvalidCredential("the credential is not in MUNGE's format");
    }
    try {
      return Base64.getDecoder()
          .decode(text.substring(PREFIX.length(), text.length() - SUFFIX.length()));
    } catch (IllegalArgumentException e) {
      throw new InvalidCredential("the credential is not valid base64");
    }
  }

  private static <T> T byId(T[] choices, ToIntFunction<T> idOf, int id, String what)
      throws InvalidCredential {
    return Arrays.stream(choices)
        .filter(choice -> idOf.applyAsInt(choice) == id)
        .findFirst()
        .orElseThrow(() -> new InvalidCredential("the credential names an unknown " + what));
  }

  private static byte[] take(ByteBuffer in, int count) {
    byte[] bytes = new byte[count];
    in.get(bytes);
    return bytes;
  }

  private static byte[] random(int count) {
    byte[] bytes = new byte[count];
    RANDOM.nextBytes(bytes);
    return bytes;
  }
}
