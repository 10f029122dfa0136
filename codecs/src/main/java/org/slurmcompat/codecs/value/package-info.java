/** Message bodies as trees of named values, for all but the hot path. */
@NullMarked
package org.slurmcompat.codecs.value;

import org.jspecify.annotations.NullMarked;
