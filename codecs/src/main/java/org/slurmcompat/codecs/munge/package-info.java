/** MUNGE's version 3 credential format, without munged. */
@NullMarked
package org.slurmcompat.codecs.munge;

import org.jspecify.annotations.NullMarked;
