/** Long runs of mixed work on real Slurm, while the gateway and the daemons restart and crash. */
@NullMarked
package org.slurmcompat.it.soak;

import org.jspecify.annotations.NullMarked;
