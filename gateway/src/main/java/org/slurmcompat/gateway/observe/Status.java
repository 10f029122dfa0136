package org.slurmcompat.gateway.observe;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a running gateway says of itself. It names no user.
 *
 * @param controller the address of the controller in charge, or null if none answers
 * @param problem why none answers
 * @param clusters the site's own, and then the others that slurmdbd names
 * @param faults the reasons of the gateway's own for which it refuses requests
 */
public record Status(
    int format,
    String started,
    @Nullable String controller,
    @Nullable String controllerVersion,
    @Nullable String problem,
    List<String> faults,
    Load load,
    List<Client> clients,
    List<Cluster> clusters) {
  public static final int FORMAT = 1;

  public Status {
    // A gateway of 0.1.0 names none.
    faults = Objects.requireNonNullElse(faults, List.of());
    clusters = Objects.requireNonNullElse(clusters, List.of());
  }

  /** Every reason for which requests fail; none if all is well. */
  public List<String> troubles() {
    return Stream.concat(Stream.ofNullable(problem), faults.stream()).toList();
  }

  /** What the daemon holds now, and how often its cache spared the controller a listing. */
  public record Load(
      int connections,
      long bufferedBytes,
      long rememberedCredentials,
      long cachedBytes,
      long cacheHits,
      int carried) {}

  /**
   * One cluster, as it was last seen. Until its first use it has neither a controller nor a
   * problem.
   *
   * @param nodes the host list of a cluster that is not the site's own
   */
  public record Cluster(
      String name,
      @Nullable String controller,
      @Nullable String controllerVersion,
      @Nullable String problem,
      String nodes,
      long requests,
      long failed,
      long cachedBytes,
      long cacheHits) {}

  /** The clients of one release. */
  public record Client(
      String release,
      long requests,
      long refused,
      double seconds,
      String lastSeen,
      List<Refused> refusals) {}

  /** One cause of refusals. */
  public record Refused(String message, String cause, long count) {}

  public static Status read(InputStream json) throws IOException {
    return new ObjectMapper()
        .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
        .readValue(json, Status.class);
  }

  public String toJson() throws IOException {
    return new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(this);
  }
}
