package org.slurmcompat.codecs.emulation;

import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.Table;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** Return codes by name, since their numbers depend on the release. */
public final class ErrorNames {
  static final String SUCCESS = "SLURM_SUCCESS";

  private static final Table CODES = Layouts.shipped().table("ErrorCode");

  private ErrorNames() {}

  /** The code in a reply; a reply of another kind is an error of its own. */
  public static String of(Message reply, Release release) {
    if (!(reply.body().get("return_code") instanceof Long code)) {
      return "SLURM_UNEXPECTED_MSG_ERROR";
    }
    return code == 0
        ? SUCCESS
        : CODES.value(code, release).map(Table.Entry::name).orElse("SLURM_ERROR");
  }

  /** A controller's reply that has only this code. */
  public static Message reply(String name, Release release) {
    return new Message("RESPONSE_SLURM_RC", new Struct().set("return_code", number(name, release)));
  }

  static long number(String name, Release release) {
    return name.equals(SUCCESS) ? 0 : CODES.number(name, release);
  }
}
