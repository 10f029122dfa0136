package org.slurmcompat.gateway.accounting;

import static java.util.Objects.requireNonNull;
import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.time.Duration;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.gateway.site.Users;

/** Finds uids by name, and remembers them: a listing names few users many times. */
final class Uids {
  private static final LoadingCache<String, Long> BY_NAME =
      Caffeine.newBuilder()
          .maximumSize(100_000)
          .expireAfterWrite(Duration.ofMinutes(10))
          .build(name -> Users.find(name).map(Sender::uid).orElse(NO_VAL));

  private Uids() {}

  /** May block for as long as the name service does. */
  static long of(String name) {
    return requireNonNull(BY_NAME.get(name));
  }
}
