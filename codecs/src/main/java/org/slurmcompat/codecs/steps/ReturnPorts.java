package org.slurmcompat.codecs.steps;

import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** The ports on which a command tells the daemons to send it messages. */
public final class ReturnPorts {
  private static final Pattern PORT_VARIABLE =
      Pattern.compile("(SLURM_SRUN_COMM_PORT|SLURM_STEP_LAUNCHER_PORT)=.*");

  private ReturnPorts() {}

  /** Whether requests of this type name such ports. */
  public static boolean areNamedIn(String type, Release release) {
    Layouts layouts = Layouts.shipped();
    return layouts
        .message(type, release)
        .filter(
            layout ->
                layout.purpose() == MessageLayout.Purpose.ALLOCATION
                    || layout.purpose() == MessageLayout.Purpose.STEP
                    || layouts.body(type, release).has("response_ports"))
        .isPresent();
  }

  /** Replaces each port that a request names. */
  public static void replace(Message request, IntUnaryOperator standIn) {
    Struct body = request.body();
    switch (request.type()) {
      case "REQUEST_RESOURCE_ALLOCATION" -> inJob(body, standIn);
      case "REQUEST_HET_JOB_ALLOCATION" ->
          body.structs("components").forEach(job -> inJob(job, standIn));
      case "REQUEST_JOB_STEP_CREATE" -> inField(body, "port", standIn);
      default -> inTasks(body, standIn);
    }
  }

  /** Replaces a list of ports by the stand-in of its first: each serves any node. */
  public static void collapse(Struct body, String field, IntUnaryOperator standIn) {
    body.set(
        field,
        body.list(field).stream()
            .limit(1)
            .map(port -> (long) standIn.applyAsInt(((Number) port).intValue()))
            .toList());
  }

  private static void inJob(Struct job, IntUnaryOperator standIn) {
    inField(job, "alloc_resp_port", standIn);
    inField(job, "other_port", standIn);
  }

  private static void inField(Struct body, String field, IntUnaryOperator standIn) {
    if (body.number(field) != 0) {
      body.set(field, standIn.applyAsInt((int) body.number(field)));
    }
  }

  /** Tasks that use PMI-1 find the same port in their environment. */
  private static void inTasks(Struct body, IntUnaryOperator standIn) {
    collapse(body, "response_ports", standIn);
    for (Object port : body.list("response_ports")) {
      body.set(
          "environment",
          body.list("environment").stream().map(entry -> withPort((String) entry, port)).toList());
    }
  }

  private static @Nullable String withPort(@Nullable String entry, Object port) {
    Matcher variable = PORT_VARIABLE.matcher(Objects.requireNonNullElse(entry, ""));
    return variable.matches() ? variable.group(1) + "=" + port : entry;
  }
}
