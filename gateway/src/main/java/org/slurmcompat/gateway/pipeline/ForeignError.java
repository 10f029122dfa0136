package org.slurmcompat.gateway.pipeline;

import java.util.Set;
import java.util.stream.Collectors;
import org.slurmcompat.codecs.emulation.AccountingResult;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.Table;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;

/** Names a daemon's error that the client lacks, and would only call unspecified. */
final class ForeignError {
  private static final String WITH_TEXT = "RESPONSE_SLURM_RC_MSG";
  private static final String CHANGED_NAMES = "DBD_GOT_LIST";
  private static final Set<String> WITH_CODES =
      Set.of("RESPONSE_SLURM_RC", WITH_TEXT, CHANGED_NAMES);
  private static final long UNSPECIFIED = 0xffffffffL;

  private ForeignError() {}

  /** The reply for the client, which is {@code translated} unless that has lost the error. */
  static Body named(Body reply, Body translated) {
    if (!WITH_CODES.contains(reply.type()) || codeOf(translated) != UNSPECIFIED) {
      return translated;
    }
    long code = codeOf(reply);
    if (code == UNSPECIFIED) {
      return translated;
    }
    String name =
        Layouts.shipped()
            .table("ErrorCode")
            .value(code, reply.release())
            .map(Table.Entry::name)
            .orElse("number " + code);
    String text =
        "the cluster reports %s, for which Slurm %s has no message"
            .formatted(name, translated.release());
    if (reply.type().equals(CHANGED_NAMES)) {
      return asFailure(text, translated);
    }
    if (reply.decode().body().get("text") instanceof String own && !own.isBlank()) {
      text = own.stripTrailing() + "\n" + text;
    }
    Struct body = new Struct().set("return_code", UNSPECIFIED).set("text", text);
    return Body.of(new Message(WITH_TEXT, body), translated.release());
  }

  /** sacctmgr would report the records that stand in the way as those that it has deleted. */
  private static Body asFailure(String text, Body names) {
    String comment =
        names.decode().body().list("items").stream()
            .map(name -> "\n  " + name)
            .collect(Collectors.joining("", text, ""));
    return Body.of(AccountingResult.answering(0, UNSPECIFIED, comment), names.release());
  }

  private static long codeOf(Body reply) {
    return reply.decode().body().number("return_code");
  }
}
