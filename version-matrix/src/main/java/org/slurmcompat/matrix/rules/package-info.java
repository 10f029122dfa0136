/** Rules, what a check finds by them, and the verdict that the findings add up to. */
@NullMarked
package org.slurmcompat.matrix.rules;

import org.jspecify.annotations.NullMarked;
