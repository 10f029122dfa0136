/** Slurm's releases and what works with what. */
@NullMarked
package org.slurmcompat.matrix;

import org.jspecify.annotations.NullMarked;
