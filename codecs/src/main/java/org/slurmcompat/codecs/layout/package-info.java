/** Slurm's records, tables and messages, read from the layout files. */
@NullMarked
package org.slurmcompat.codecs.layout;

import org.jspecify.annotations.NullMarked;
