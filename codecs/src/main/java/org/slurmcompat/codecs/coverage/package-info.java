/** What the layouts can carry between two releases, and what they cannot. */
@NullMarked
package org.slurmcompat.codecs.coverage;

import org.jspecify.annotations.NullMarked;
