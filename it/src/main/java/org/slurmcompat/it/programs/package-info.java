/** Real programs that use Slurm, run by an ordinary user with a client of another release. */
@NullMarked
package org.slurmcompat.it.programs;

import org.jspecify.annotations.NullMarked;
