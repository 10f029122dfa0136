/** The route to the controller. */
@NullMarked
package org.slurmcompat.gateway.forward;

import org.jspecify.annotations.NullMarked;
