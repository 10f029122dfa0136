/** Judges a whole upgrade, from one set of packages to another. */
@NullMarked
package org.slurmcompat.abi.gate;

import org.jspecify.annotations.NullMarked;
