/** An upgrade as ordered steps. */
@NullMarked
package org.slurmcompat.matrix.plan;

import org.jspecify.annotations.NullMarked;
