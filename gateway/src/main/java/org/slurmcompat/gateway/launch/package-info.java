/** The requests by which salloc, srun, sattach, sbcast and sstat reach the nodes. */
@NullMarked
package org.slurmcompat.gateway.launch;

import org.jspecify.annotations.NullMarked;
