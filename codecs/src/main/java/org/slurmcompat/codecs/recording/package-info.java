/** Traffic recorded from real Slurm commands, without its credentials. */
@NullMarked
package org.slurmcompat.codecs.recording;

import org.jspecify.annotations.NullMarked;
