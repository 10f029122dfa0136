/** Bytes to bytes: Slurm's frames, records and credentials. No sockets and no threads. */
@NullMarked
package org.slurmcompat.codecs;

import org.jspecify.annotations.NullMarked;
