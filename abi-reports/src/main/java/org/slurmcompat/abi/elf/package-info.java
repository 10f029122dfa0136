/** Reads ELF files as data: nothing here loads or runs them. */
@NullMarked
package org.slurmcompat.abi.elf;

import org.jspecify.annotations.NullMarked;
