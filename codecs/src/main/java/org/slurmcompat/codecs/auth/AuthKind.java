package org.slurmcompat.codecs.auth;

/** The plugins whose credentials can be verified and signed here. */
public enum AuthKind {
  MUNGE,
  SLURM
}
