/** Recording what a real client and its controller say to each other. */
@NullMarked
package org.slurmcompat.gateway.record;

import org.jspecify.annotations.NullMarked;
