/** Finds out, as any user of a login node, why its commands do not reach the controller. */
@NullMarked
package org.slurmcompat.gateway.diagnosis;

import org.jspecify.annotations.NullMarked;
