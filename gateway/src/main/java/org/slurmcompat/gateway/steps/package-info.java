/** salloc, srun and their kin: the callbacks that they get, and what they exchange with nodes. */
@NullMarked
package org.slurmcompat.gateway.steps;

import org.jspecify.annotations.NullMarked;
