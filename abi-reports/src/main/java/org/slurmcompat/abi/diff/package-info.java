/** Compares two binary interfaces. */
@NullMarked
package org.slurmcompat.abi.diff;

import org.jspecify.annotations.NullMarked;
