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
      # plugin FILE TYPE STAMP [SOURCE [FLAG...]]
      plugin() {
        lib "$1" "${@:5}" <<<"const char plugin_type[] = \\"$2\\"; const unsigned plugin_version = $3; ${4:-}"
      }
      # pmix FILE STAMP DIRECTORY: a plugin that opens libpmix.so.2 there
      pmix() {
        plugin "$1" mpi/pmix_v4 "$2" "const char *parts[] = {\\"$3\\", \\"libpmix.so.2\\"};"
      }
      # system DIRECTORY: a root with this machine's C library
      system() {
        mkdir -p "$1/etc/slurm"; touch "$1/etc/os-release"
        cp --parents $(ldd /bin/true | grep -o '/[^ ]*') "$1"
        for file in $(ldd /bin/true | grep -o '/.*/ld-[^ ]*'); do cp $file "$1/lib"; done
      }
      CALLS='void slurm_init(void); int slurm_load_jobs(void);
        int run(void) { slurm_init(); return slurm_load_jobs(); }'
      MAIN='int run(void); int main(void) { return run(); }'
      """;

  private StandIns() {}
}
