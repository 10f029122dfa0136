/** The ports at which daemons, nodes and tasks reach a command through the gateway. */
@NullMarked
package org.slurmcompat.gateway.callbacks;

import org.jspecify.annotations.NullMarked;
