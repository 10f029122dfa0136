package org.slurmcompat.gateway.forward;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.regex.Pattern;
import org.slurmcompat.codecs.auth.Caller;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.gateway.request.Request;
import org.slurmcompat.gateway.site.Users;

/**
 * Finds the ids that a translation writes where a newer client says "me". Under auth/jwt they come
 * from the token's unverified user name; the controller refuses ids that the token does not prove.
 */
final class Senders {
  private static final Sender UNKNOWN = new Sender(99, 99);
  private static final Pattern USER_NAME = Pattern.compile("[\\w.@$][\\w.@$-]{0,127}");

  private final AsyncLoadingCache<String, Sender> byName;

  Senders(Executor lookups) {
    byName =
        Caffeine.newBuilder()
            .maximumSize(1000)
            .expireAfterWrite(Duration.ofMinutes(1))
            .executor(lookups)
            .buildAsync(name -> Users.find(name).orElse(UNKNOWN));
  }

  CompletableFuture<Sender> of(Request request) {
    Caller caller = request.caller();
    if (caller != null) {
      return CompletableFuture.completedFuture(new Sender(caller.uid(), caller.gid()));
    }
    String name = nameIn((AuthBlock.Jwt) request.frame().auth());
    return USER_NAME.matcher(name).matches()
        ? byName.get(name)
        : CompletableFuture.completedFuture(UNKNOWN);
  }

  private static String nameIn(AuthBlock.Jwt block) {
    if (block.userName() != null) {
      return block.userName();
    }
    String[] parts = String.valueOf(block.token()).split("\\.", -1);
    try {
      JsonNode claims =
          new ObjectMapper()
              .readTree(Base64.getUrlDecoder().decode(parts.length == 3 ? parts[1] : ""));
      return claims.path("sun").asText(claims.path("username").asText());
    } catch (IOException | IllegalArgumentException notAToken) {
      return "";
    }
  }
}
