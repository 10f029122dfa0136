package org.slurmcompat.codecs.steps;

import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.util.Base64URL;
import com.nimbusds.jose.util.JSONObjectUtils;
import java.text.ParseException;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.MalformedMessage;
import org.slurmcompat.codecs.steps.CarriedCredential.Kind;
import org.slurmcompat.codecs.value.Decoder;
import org.slurmcompat.codecs.value.Encoder;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * cred/slurm's tokens, as commands see them: read and not verified. Only a node verifies one. A
 * step's token has the record as its payload, less the signature; a broadcast's is JSON throughout.
 */
final class CredentialTokens {
  private static final String SIGNATURE = "signature";
  private static final long ANY_READER = 0xffffffffL;

  /** An envelope outlasts the credential in it, so that the node alone judges the time. */
  private static final long NEVER = Integer.MAX_VALUE;

  private static final List<String> BROADCAST_IDS = List.of("job_id", "het_job_id", "step_id");

  private CredentialTokens() {}

  /** The record that a token stands for, with the token as its signature. */
  static Struct read(Kind kind, @Nullable String token, Release release) {
    try {
      Map<String, Object> grants =
          JSONObjectUtils.parse(JWSObject.parse(requireNonNull(token)).getPayload().toString());
      Struct credential = kind == Kind.STEP ? step(grants, release) : broadcast(grants);
      return credential
          .set("uid", JSONObjectUtils.getLong(grants, "uid"))
          .set("gid", JSONObjectUtils.getLong(grants, "gid"))
          .set(SIGNATURE, token);
    } catch (ParseException | IllegalArgumentException | NullPointerException mayQuoteIt) {
      throw new MalformedMessage("the credential is not one of cred/slurm, which slurm.conf names");
    }
  }

  /** A token that a command can read and that no node accepts, since its signature is blank. */
  static String unsigned(Kind kind, Struct envelope, Release release) {
    Map<String, Object> grants = new LinkedHashMap<>();
    grants.put("context", kind == Kind.STEP ? "launch" : "sbcast");
    grants.put("host", "gateway");
    grants.put("uid", envelope.number("uid"));
    grants.put("gid", envelope.number("gid"));
    grants.put("iat", envelope.number("created"));
    grants.put("exp", NEVER);
    grants.put("ruid", ANY_READER);
    if (kind == Kind.STEP) {
      Struct fields = new Struct();
      envelope.asMap().forEach(fields::set);
      byte[] record = Encoder.encode(kind.layout(release), fields.set(SIGNATURE, null));
      grants.put(
          "payload",
          Base64.getEncoder().encodeToString(Arrays.copyOf(record, record.length - Integer.BYTES)));
    } else {
      Map<String, Object> broadcast = new LinkedHashMap<>();
      broadcast.put("nodes", envelope.text("nodes"));
      BROADCAST_IDS.forEach(id -> broadcast.put(id, envelope.has(id) ? envelope.number(id) : 0));
      grants.put("sbcast", broadcast);
    }
    JWSHeader header = new JWSHeader.Builder(JWSAlgorithm.HS256).type(JOSEObjectType.JWT).build();
    return "%s.%s.%s"
        .formatted(
            header.toBase64URL(),
            new Payload(grants).toBase64URL(),
            Base64URL.encode(new byte[32]));
  }

  private static Struct step(Map<String, Object> grants, Release release) throws ParseException {
    byte[] fields = Base64.getDecoder().decode(JSONObjectUtils.getString(grants, "payload"));
    // Four zeros more are a null signature.
    return Decoder.decode(
        Kind.STEP.layout(release), Arrays.copyOf(fields, fields.length + Integer.BYTES));
  }

  private static Struct broadcast(Map<String, Object> grants) throws ParseException {
    Map<String, Object> stated = JSONObjectUtils.getJSONObject(grants, "sbcast");
    Struct credential =
        new Struct()
            .set("created", JSONObjectUtils.getLong(grants, "iat"))
            .set("expires", JSONObjectUtils.getLong(grants, "exp"))
            .set("nodes", JSONObjectUtils.getString(stated, "nodes"));
    for (String id : BROADCAST_IDS) {
      credential.set(id, JSONObjectUtils.getLong(stated, id));
    }
    return credential;
  }
}
