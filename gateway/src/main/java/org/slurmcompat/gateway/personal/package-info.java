/** A gateway that a user's first command starts, and the choice of a way to the cluster. */
@NullMarked
package org.slurmcompat.gateway.personal;

import org.jspecify.annotations.NullMarked;
