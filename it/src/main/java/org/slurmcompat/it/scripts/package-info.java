/** Mutated job scripts, judged by the check and by real sbatch. */
@NullMarked
package org.slurmcompat.it.scripts;

import org.jspecify.annotations.NullMarked;
