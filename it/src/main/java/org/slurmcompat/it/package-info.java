/** The programs that run in the lab. */
@NullMarked
package org.slurmcompat.it;

import org.jspecify.annotations.NullMarked;
