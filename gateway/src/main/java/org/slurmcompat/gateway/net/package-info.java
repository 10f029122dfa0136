/** Sockets, frames and the limits on both. */
@NullMarked
package org.slurmcompat.gateway.net;

import org.jspecify.annotations.NullMarked;
