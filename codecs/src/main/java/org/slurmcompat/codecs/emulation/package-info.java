/** Requests that a controller lacks, answered from those that it has. */
@NullMarked
package org.slurmcompat.codecs.emulation;

import org.jspecify.annotations.NullMarked;
