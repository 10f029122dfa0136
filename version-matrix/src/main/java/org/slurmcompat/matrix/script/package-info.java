/** Checks of the Slurm options in batch scripts and other shell text. */
@NullMarked
package org.slurmcompat.matrix.script;

import org.jspecify.annotations.NullMarked;
