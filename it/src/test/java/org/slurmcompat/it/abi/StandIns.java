package org.slurmcompat.it.abi;

/** Bash functions that build small stand-ins for Slurm's files and for software that uses them. */
final class StandIns {
  static final String FUNCTIONS =
      """
      # slurm FILE VERSION: libslurm.so.N or libslurmfull.so
      slurm() {
        lib "$1" <<<"const char *slurm_version(void) { return \\"$2\\"; }
          void slurm_init(void) {} int slurm_load_jobs(void) { return 0; }"
      }
      # plugin FILE TYPE STAMP
      plugin() {
        lib "$1" <<<"const char plugin_type[] = \\"$2\\"; const unsigned plugin_version = $3;"
      }
      CALLS='void slurm_init(void); int slurm_load_jobs(void);
        int run(void) { slurm_init(); return slurm_load_jobs(); }'
      MAIN='int run(void); int main(void) { return run(); }'
      """;

  private StandIns() {}
}
