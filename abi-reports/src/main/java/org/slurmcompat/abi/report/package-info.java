/** Writes a report in each format. */
@NullMarked
package org.slurmcompat.abi.report;

import org.jspecify.annotations.NullMarked;
