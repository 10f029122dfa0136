package org.slurmcompat.codecs.recording;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One run of one real Slurm command. Credentials are blanked as it is made, so it never holds one.
 *
 * @param client the command's exact version, such as 24.11.5, if known
 * @param controller the controller's, if known
 * @param exchanges by connection, in the order in which they were opened; one to slurmdbd has many
 */
public record Recording(
    @Nullable String client,
    @Nullable String controller,
    List<String> command,
    int exitCode,
    String stdout,
    String stderr,
    List<Exchange> exchanges) {

  private static final String FORMAT_FIELD = "format";
  private static final int FORMAT = 1;

  private static final ObjectMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
                  .build())
          .defaultPropertyInclusion(JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, null))
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .defaultPrettyPrinter(
              new DefaultPrettyPrinter().withArrayIndenter(new DefaultIndenter("  ", "\n")))
          .build();

  /** A request and its reply, which is null if the peer closed the connection without one. */
  public record Exchange(RecordedFrame request, @Nullable RecordedFrame reply) {
    public Exchange {
      Objects.requireNonNull(request, "request is missing");
    }
  }

  public Recording {
    command =
        Objects.requireNonNull(command, "command is missing").stream().map(Blanking::text).toList();
    stdout = Blanking.text(Objects.requireNonNull(stdout, "stdout is missing"));
    stderr = Blanking.text(Objects.requireNonNull(stderr, "stderr is missing"));
    exchanges = List.copyOf(Objects.requireNonNull(exchanges, "exchanges is missing"));
  }

  public static Recording read(Path file) throws IOException {
    try {
      JsonNode tree = JSON.readTree(file.toFile());
      if (!(tree instanceof ObjectNode fields) || !fields.path(FORMAT_FIELD).isInt()) {
        throw new IOException(file + " is not a recording: it names no format");
      }
      int format = fields.remove(FORMAT_FIELD).intValue();
      if (format != FORMAT) {
        throw new IOException(
            "%s is a recording of format %d; this version reads format %d"
                .formatted(file, format, FORMAT));
      }
      return JSON.treeToValue(fields, Recording.class);
    } catch (JacksonException e) {
      throw new IOException(
          "%s is not a recording: %s".formatted(file, e.getOriginalMessage().replace('\n', ' ')),
          e);
    }
  }

  /** Replaces the file in one step. Only its owner may read it: it can hold scripts and secrets. */
  public void write(Path file) throws IOException {
    ObjectNode fields = JSON.createObjectNode().put(FORMAT_FIELD, FORMAT);
    fields.setAll(JSON.<ObjectNode>valueToTree(this));
    // A temporary file is born with mode 0600.
    Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), ".recording", null);
    try {
      Files.writeString(
          draft, JSON.writerWithDefaultPrettyPrinter().writeValueAsString(fields) + "\n");
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
