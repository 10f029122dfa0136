/**
 * A make-believe site, on which Java gets to know the gateway's code before a user waits for it.
 */
@NullMarked
package org.slurmcompat.gateway.mock;

import org.jspecify.annotations.NullMarked;
