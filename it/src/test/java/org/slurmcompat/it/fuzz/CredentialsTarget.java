package org.slurmcompat.it.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.slurmcompat.it.fuzz.Target.require;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.slurmcompat.codecs.auth.AuthFailure;
import org.slurmcompat.codecs.auth.AuthPolicy;
import org.slurmcompat.codecs.auth.Authenticator;
import org.slurmcompat.codecs.auth.Caller;
import org.slurmcompat.codecs.auth.Keys;
import org.slurmcompat.codecs.auth.Notaries;
import org.slurmcompat.codecs.auth.Notary;
import org.slurmcompat.codecs.auth.SlurmKey;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.munge.Credential;
import org.slurmcompat.codecs.munge.Munge;
import org.slurmcompat.codecs.munge.MungeCipher;
import org.slurmcompat.codecs.munge.MungeKey;
import org.slurmcompat.codecs.munge.MungeMac;
import org.slurmcompat.codecs.munge.MungeZip;
import org.slurmcompat.codecs.munge.Suite;
import org.slurmcompat.matrix.Release;

/**
 * MUNGE credentials and auth/slurm tokens. No fuzzer finds a MAC, so some forms of input are given
 * a right one, to reach what lies behind it. The first byte chooses the form.
 */
final class CredentialsTarget implements Target {
  private static final long UID = 1001;
  private static final long NOW = 1_800_000_000;
  private static final byte[] SECRET = "k".repeat(32).getBytes(UTF_8);
  private static final MungeKey MUNGE_KEY = MungeKey.of(SECRET);
  private static final Header HEADER = Header.of(Release.newest(), 1008, 0);
  private static final String GRANTS =
      """
      {"context":"sack","host":"login","uid":%d,"gid":1,"ruid":4294967295,"iat":%d,"exp":%d,\
      "payload":"AQPw","id":{"name":"alice","gids":[1]}}"""
          .formatted(UID, NOW, NOW + 60);

  private enum Form {
    MUNGE_TEXT,
    MUNGE_BYTES,
    TOKEN_TEXT,
    /** A byte for the compression, and then the credential's inner part. */
    SIGNED_MUNGE_CONTENTS,
    SIGNED_GRANTS;

    byte[] seed(byte[] content) {
      return ByteBuffer.allocate(1 + content.length)
          .put((byte) List.of(values()).indexOf(this))
          .put(content)
          .array();
    }
  }

  private final Notary keys;

  CredentialsTarget() throws IOException {
    Path file = Files.write(Files.createTempFile("fuzz", ".key"), SECRET);
    keys = new Notaries(Keys.of(MUNGE_KEY), SlurmKey.load(file));
    Files.delete(file);
  }

  @Override
  public List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>();
    for (String payload : List.of("", "0103f0", "02" + "00".repeat(32), "00".repeat(250))) {
      Credential credential =
          new Credential(1, NOW, 300, UID, 1, Credential.ANY, Credential.ANY, payload);
      for (MungeZip zip : MungeZip.values()) {
        for (MungeCipher cipher : MungeCipher.values()) {
          String text =
              Munge.encode(MUNGE_KEY, credential, new Suite(cipher, MungeMac.SHA256, zip));
          byte[] whole =
              Base64.getDecoder().decode(text.substring("MUNGE:".length(), text.length() - 1));
          seeds.add(Form.MUNGE_TEXT.seed(text.getBytes(ISO_8859_1)));
          seeds.add(Form.MUNGE_BYTES.seed(whole));
          if (cipher == MungeCipher.NONE) {
            byte[] contents = Arrays.copyOfRange(whole, 5 + 32 - 1, whole.length);
            contents[0] = whole[3];
            seeds.add(Form.SIGNED_MUNGE_CONTENTS.seed(contents));
          }
        }
      }
    }
    seeds.add(Form.SIGNED_GRANTS.seed(GRANTS.getBytes(UTF_8)));
    seeds.add(Form.TOKEN_TEXT.seed(token(GRANTS.getBytes(UTF_8)).getBytes(ISO_8859_1)));
    return seeds;
  }

  @Override
  public void run(byte[] input) throws GeneralSecurityException, AuthFailure {
    if (input.length < 2) {
      return;
    }
    Form form = Form.values()[Math.floorMod(input[0], Form.values().length)];
    Frame request =
        new Frame(HEADER, block(form, Arrays.copyOfRange(input, 1, input.length)), new byte[0]);
    Authenticator authenticator =
        new Authenticator(
            keys,
            new AuthPolicy(64030, 0, false, false),
            Clock.fixed(Instant.ofEpochSecond(NOW), ZoneOffset.UTC));
    Caller caller;
    try {
      caller = authenticator.verifyRequest(request);
    } catch (AuthFailure refused) {
      return;
    }
    require(
        caller.uid() == UID || form.name().startsWith("SIGNED"), "only the key makes another user");
    Caller forwarded =
        authenticator.verifyRequest(
            new Frame(authenticator.signer().request(caller, HEADER), new byte[0]));
    require(identity(forwarded).equals(identity(caller)), "a forwarded request is the caller's");
  }

  private static List<Object> identity(Caller caller) {
    return List.of(
        caller.uid(), caller.gid(), caller.origin(), caller.expiry(), caller.restriction());
  }

  private static AuthBlock block(Form form, byte[] content) throws GeneralSecurityException {
    return switch (form) {
      case MUNGE_TEXT -> new AuthBlock.Munge(new String(content, ISO_8859_1));
      case MUNGE_BYTES -> armored(content);
      case TOKEN_TEXT -> new AuthBlock.Slurm(new String(content, ISO_8859_1));
      case SIGNED_MUNGE_CONTENTS ->
          armored(unencrypted(content[0], Arrays.copyOfRange(content, 1, content.length)));
      case SIGNED_GRANTS -> new AuthBlock.Slurm(token(content));
    };
  }

  private static AuthBlock armored(byte[] whole) {
    return new AuthBlock.Munge("MUNGE:" + Base64.getEncoder().encodeToString(whole) + ":");
  }

  private static byte[] unencrypted(byte zip, byte[] inner) throws GeneralSecurityException {
    byte[] outer = {3, 0, 5, zip, 0};
    MessageDigest subkey = MessageDigest.getInstance("SHA-1");
    subkey.update(SECRET);
    byte[] mac = mac(subkey.digest(new byte[] {'2'}), outer, inner);
    return ByteBuffer.allocate(outer.length + mac.length + inner.length)
        .put(outer)
        .put(mac)
        .put(inner)
        .array();
  }

  private static String token(byte[] grants) {
    Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
    String signed =
        base64.encodeToString("{\"alg\":\"HS256\"}".getBytes(UTF_8))
            + "."
            + base64.encodeToString(grants);
    return signed + "." + base64.encodeToString(mac(SECRET, signed.getBytes(UTF_8)));
  }

  private static byte[] mac(byte[] key, byte[]... parts) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(key, "HmacSHA256"));
      Stream.of(parts).forEach(mac::update);
      return mac.doFinal();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
