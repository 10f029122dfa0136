package org.slurmcompat.abi.model;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** An interface stored as JSON, to stand for its library in later comparisons. */
public record Baseline(String format, int version, Abi library) {
  private static final String FORMAT = "slurm-compat-abi";
  private static final int VERSION = 1;
  private static final long MAX_BYTES = 256L << 20;
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
          .build();

  public static String write(Abi abi) throws IOException {
    return JSON.writerWithDefaultPrettyPrinter()
            .writeValueAsString(new Baseline(FORMAT, VERSION, abi))
        + "\n";
  }

  public static Abi read(Path file) throws IOException {
    if (Files.size(file) > MAX_BYTES) {
      throw new IOException(file + " is not an ELF file, and above a baseline's limit of 256 MiB");
    }
    try {
      JsonNode tree = JSON.readTree(file.toFile());
      if (!tree.path("format").asText().equals(FORMAT)) {
        throw new IOException(
            file + " is neither an ELF file nor a baseline from 'compat abi dump'");
      }
      if (tree.path("version").asInt() != VERSION) {
        throw new IOException(
            "%s is a baseline of version %s; this compat reads version %d"
                .formatted(file, tree.path("version"), VERSION));
      }
      Abi abi = JSON.treeToValue(tree, Baseline.class).library();
      if (!refersSoundly(abi)) {
        throw new IOException(file + " is a damaged baseline: it refers to a type that it lacks");
      }
      return abi;
    } catch (JsonProcessingException failure) {
      throw new IOException(
          "%s is neither an ELF file nor a whole baseline: %s"
              .formatted(file, failure.getOriginalMessage().lines().findFirst().orElse("")),
          failure);
    }
  }

  /** Only a struct or union may refer forwards, so that following other types always ends. */
  private static boolean refersSoundly(Abi abi) {
    List<CType> types = abi.types();
    if (types.isEmpty() || types.get(CType.VOID).kind() != CType.Kind.VOID) {
      return false;
    }
    for (int id = 1; id < types.size(); id++) {
      CType type = types.get(id);
      int end = type.isTagged() ? types.size() : id;
      if (type.target() < 0
          || type.target() >= end
          || type.members().stream().anyMatch(m -> m.type() < 0 || m.type() >= end)) {
        return false;
      }
    }
    return abi.exports().stream()
        .allMatch(e -> e.type() >= Export.UNTYPED && e.type() < types.size());
  }
}
