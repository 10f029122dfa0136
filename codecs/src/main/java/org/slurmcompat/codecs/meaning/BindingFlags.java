package org.slurmcompat.codecs.meaning;

/** The bits of a launch's {@code --cpu-bind}, which are the same in every release. */
final class BindingFlags {
  static final long VERBOSE = 0x1;
  static final long TO_THREADS = 0x2;
  static final long TO_CORES = 0x4;
  static final long TO_SOCKETS = 0x8;
  static final long LEVELS = 0x1e;
  static final long MAP_OR_MASK = 0xd80;
  static final long RANK_MAP_OR_MASK = 0xfc0;
  static final long ONE_THREAD_PER_CORE = 0x2000;

  private BindingFlags() {}
}
