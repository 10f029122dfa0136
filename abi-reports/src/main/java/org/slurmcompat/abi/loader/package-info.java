/** Finds a file's libraries where the GNU loader would, without loading any. */
@NullMarked
package org.slurmcompat.abi.loader;

import org.jspecify.annotations.NullMarked;
