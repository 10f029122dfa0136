/** The other clusters behind the site's slurmdbd, and where commands are told to find them. */
@NullMarked
package org.slurmcompat.gateway.clusters;

import org.jspecify.annotations.NullMarked;
