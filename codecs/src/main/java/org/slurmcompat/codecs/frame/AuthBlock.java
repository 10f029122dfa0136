package org.slurmcompat.codecs.frame;

import org.jspecify.annotations.Nullable;

/** What a message says of its sender, not yet verified. No {@code toString} shows a credential. */
public sealed interface AuthBlock {
  AuthBlock ABSENT = new Absent();

  /** Under the flag {@link Header#NO_AUTH}. */
  record Absent() implements AuthBlock {}

  /** auth/none: a claim with no proof. */
  record None(long uid, long gid, @Nullable String host) implements AuthBlock {
    public static final int PLUGIN_ID = 100;

    @Override
    public String toString() {
      return "auth/none";
    }
  }

  /** auth/munge. */
  record Munge(@Nullable String credential) implements AuthBlock {
    public static final int PLUGIN_ID = 101;

    @Override
    public String toString() {
      return "auth/munge";
    }
  }

  /** auth/jwt, from 20.02. Both strings are null in a reply. */
  record Jwt(@Nullable String token, @Nullable String userName) implements AuthBlock {
    public static final int PLUGIN_ID = 102;

    @Override
    public String toString() {
      return "auth/jwt";
    }
  }

  /** auth/slurm, from 23.11. */
  record Slurm(@Nullable String token) implements AuthBlock {
    public static final int PLUGIN_ID = 103;

    @Override
    public String toString() {
      return "auth/slurm";
    }
  }
}
