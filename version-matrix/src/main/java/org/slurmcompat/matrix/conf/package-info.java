/** Reading a site's slurm.conf, and writing one for a client of another release. */
@NullMarked
package org.slurmcompat.matrix.conf;

import org.jspecify.annotations.NullMarked;
