/** What versions alone say: Slurm's own windows, and the software that is built on it. */
@NullMarked
package org.slurmcompat.matrix.software;

import org.jspecify.annotations.NullMarked;
