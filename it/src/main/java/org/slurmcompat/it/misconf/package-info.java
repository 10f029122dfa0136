/** Mutated configurations, judged by real Slurm and by our check. */
@NullMarked
package org.slurmcompat.it.misconf;

import org.jspecify.annotations.NullMarked;
