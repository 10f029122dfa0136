/** The daemon, assembled from its parts. */
@NullMarked
package org.slurmcompat.gateway;

import org.jspecify.annotations.NullMarked;
