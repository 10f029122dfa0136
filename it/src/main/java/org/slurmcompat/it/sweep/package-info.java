/** Generates command lines, runs each three ways on real Slurm, and judges the gateway's result. */
@NullMarked
package org.slurmcompat.it.sweep;

import org.jspecify.annotations.NullMarked;
