/** How a gateway gets its state and its sockets, and passes them on to the next. */
@NullMarked
package org.slurmcompat.gateway.lifecycle;

import org.jspecify.annotations.NullMarked;
