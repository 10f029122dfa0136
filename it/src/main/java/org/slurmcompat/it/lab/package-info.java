/** Real Slurm clusters in containers, with a login host that runs the gateway. */
@NullMarked
package org.slurmcompat.it.lab;

import org.jspecify.annotations.NullMarked;
