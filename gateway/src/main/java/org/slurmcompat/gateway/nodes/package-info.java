/** The nodes' addresses: the real ones, and those at which commands reach the gateway instead. */
@NullMarked
package org.slurmcompat.gateway.nodes;

import org.jspecify.annotations.NullMarked;
