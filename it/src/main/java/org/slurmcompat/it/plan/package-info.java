/** A real upgrade by the steps and files of compat plan. */
@NullMarked
package org.slurmcompat.it.plan;

import org.jspecify.annotations.NullMarked;
