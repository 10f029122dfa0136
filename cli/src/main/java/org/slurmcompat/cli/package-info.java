/** The compat command: arguments in, text and an exit code out. */
@NullMarked
package org.slurmcompat.cli;

import org.jspecify.annotations.NullMarked;
