/** What a site may use beyond one plain cluster, and whether the gateways serve it. */
@NullMarked
package org.slurmcompat.matrix.sites;

import org.jspecify.annotations.NullMarked;
