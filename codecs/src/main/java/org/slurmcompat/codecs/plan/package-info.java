/** Translation: a record compiled for a pair of releases. */
@NullMarked
package org.slurmcompat.codecs.plan;

import org.jspecify.annotations.NullMarked;
