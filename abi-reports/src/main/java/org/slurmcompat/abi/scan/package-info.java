/** Finds the files in a tree that a Slurm upgrade would break. */
@NullMarked
package org.slurmcompat.abi.scan;

import org.jspecify.annotations.NullMarked;
