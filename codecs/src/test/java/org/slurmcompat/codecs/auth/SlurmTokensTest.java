package org.slurmcompat.codecs.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.slurmcompat.codecs.auth.Site.ALICE;
import static org.slurmcompat.codecs.auth.Site.SLURM_USER;
import static org.slurmcompat.codecs.auth.Site.START;
import static org.slurmcompat.codecs.auth.Site.assertRefused;
import static org.slurmcompat.matrix.Release.V23_11;
import static org.slurmcompat.matrix.Release.V26_05;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slurmcompat.codecs.auth.AuthFailure.Reason;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.frame.FrameHead;

class SlurmTokensTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String SECRET = "s".repeat(32);
  private static final String OTHER = "o".repeat(32);
  private static final String HS256 = "{\"alg\":\"HS256\"}";

  @TempDir Path directory;
  private final Site site = new Site();
  private Authenticator authenticator;

  @BeforeEach
  void loadKey() throws IOException {
    SlurmKey key = SlurmKey.load(Files.writeString(directory.resolve("slurm.key"), SECRET));
    authenticator = new Authenticator(key, Site.POLICY, site);
  }

  private static ObjectNode grants() {
    ObjectNode grants =
        JSON.createObjectNode()
            .put("context", "sack")
            .put("cluster", "lab")
            .put("host", "login")
            .put("uid", ALICE)
            .put("gid", Site.GROUP)
            .put("ruid", Site.ANY)
            .put("iat", START)
            .put("exp", START + 60)
            .put("payload", Site.payload(PayloadKind.K12, Site.header(V26_05)));
    grants.putObject("id").put("name", "alice");
    return grants;
  }

  private static String base64(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  private static String token(String header, Object grants, String secret)
      throws GeneralSecurityException {
    String signed =
        base64(header.getBytes(UTF_8)) + "." + base64(grants.toString().getBytes(UTF_8));
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
    return signed + "." + base64(mac.doFinal(signed.getBytes(UTF_8)));
  }

  private Caller verify(String token) throws AuthFailure {
    return authenticator.verifyRequest(
        new Frame(Site.header(V26_05), new AuthBlock.Slurm(token), Site.body()));
  }

  @Test
  void aForwardedTokenKeepsItsIdentityAndItsEnd() throws Exception {
    Caller caller = verify(token(HS256, grants(), SECRET));
    site.now += 30;
    FrameHead head =
        authenticator.signer().request(caller, Site.header(V23_11), ByteBuffer.wrap(Site.body()));

    String token = ((AuthBlock.Slurm) head.auth()).token();
    JsonNode forwarded = JSON.readTree(Base64.getUrlDecoder().decode(token.split("\\.", -1)[1]));
    assertThat(forwarded)
        .isEqualTo(JSON.readTree(grants().put("ver", V23_11.protocol()).toString()));
    assertThat(token).isEqualTo(token("{\"typ\":\"JWT\",\"alg\":\"HS256\"}", forwarded, SECRET));
  }

  @Test
  void refusesAnotherKeyAnotherAlgorithmAndOtherText() throws GeneralSecurityException {
    String none = token("{\"alg\":\"none\"}", grants(), SECRET);
    String good = token(HS256, grants(), SECRET);
    for (String bad :
        List.of(
            token(HS256, grants(), OTHER),
            none,
            none.replaceFirst("[^.]+$", ""),
            good + ".",
            good + "=",
            "",
            "..",
            "*.*.*",
            token(HS256, "[", SECRET),
            token("[".repeat(5000), grants(), SECRET))) {
      assertRefused(Reason.INVALID, () -> verify(bad));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"uid", "gid", "ruid", "iat", "exp", "host", "context"})
  void aMissingOrOddClaimIsNotZero(String claim) {
    for (JsonNode odd :
        List.of(
            grants().without(claim),
            grants().putNull(claim),
            grants().put(claim, 1L << 32),
            grants().put(claim, -1),
            grants().put(claim, 0.5))) {
      assertRefused(Reason.INVALID, () -> verify(token(HS256, odd, SECRET)));
    }
  }

  @Test
  void judgesPurposeLifetimeRestrictionAndBody() {
    Map.of(
            grants().put("context", "launch").put("uid", SLURM_USER), Reason.INVALID,
            grants().put("exp", START - 1), Reason.EXPIRED,
            grants().put("ruid", ALICE), Reason.RESTRICTED,
            grants().put("payload", PayloadKind.K12.blank()), Reason.PAYLOAD_MISMATCH)
        .forEach(
            (grants, reason) -> assertRefused(reason, () -> verify(token(HS256, grants, SECRET))));
  }

  @Test
  void aKeySetChoosesByIdAndSignsWithItsDefault() throws Exception {
    String keys =
        """
        {"keys": [{"kty": "oct", "alg": "HS256", "kid": "old", "k": "%s", "exp": %d},
                  {"kty": "oct", "alg": "HS256", "kid": "new", "k": "%s", "use": "default"}]}
        """
            .formatted(base64(OTHER.getBytes(UTF_8)), START + 10, base64(SECRET.getBytes(UTF_8)));
    SlurmKey set = SlurmKey.loadJwks(Files.writeString(directory.resolve("slurm.jwks"), keys));
    authenticator = new Authenticator(set, Site.POLICY, site);
    String underOld = token("{\"alg\":\"HS256\",\"kid\":\"old\"}", grants(), OTHER);

    FrameHead forwarded =
        authenticator
            .signer()
            .request(verify(underOld), Site.header(V26_05), ByteBuffer.wrap(Site.body()));
    String header = ((AuthBlock.Slurm) forwarded.auth()).token().split("\\.", -1)[0];
    assertThat(JSON.readTree(Base64.getUrlDecoder().decode(header)).path("kid").asText())
        .isEqualTo("new");
    assertThat(verify(underOld).uid()).isEqualTo(ALICE);
    assertThat(verify(token(HS256, grants(), SECRET)).uid()).isEqualTo(ALICE);
    assertRefused(
        Reason.INVALID,
        () -> verify(token("{\"alg\":\"HS256\",\"kid\":\"third\"}", grants(), SECRET)));
    site.now += 11;
    assertRefused(Reason.INVALID, () -> verify(underOld));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{}", "{\"keys\": [{\"k\": \"hush\"}]}", "{\"keys\": hush"})
  void aBadKeySetIsNamedAndNotQuoted(String text) throws IOException {
    Path file = Files.writeString(directory.resolve("slurm.jwks"), text);
    assertThatThrownBy(() -> SlurmKey.loadJwks(file))
        .hasMessageContaining(file.toString())
        .hasMessageNotContaining("hush")
        .hasNoCause();
  }
}
