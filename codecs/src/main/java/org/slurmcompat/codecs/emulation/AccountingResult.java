package org.slurmcompat.codecs.emulation;

import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** The answer of slurmdbd that carries a return code and a text, which the client prints. */
public final class AccountingResult {
  public static final String TYPE = "PERSIST_RC";

  private AccountingResult() {}

  public static Message of(String request, Release client, long code, @Nullable String comment) {
    return answering(Layouts.shipped().messageNumber(request, client), code, comment);
  }

  public static Message answering(int requestType, long code, @Nullable String comment) {
    return new Message(
        TYPE, new Struct().set("comment", comment).set("rc", code).set("ret_info", requestType));
  }
}
