/** Reads the C types of exported symbols from DWARF 2 to 5. */
@NullMarked
package org.slurmcompat.abi.dwarf;

import org.jspecify.annotations.NullMarked;
