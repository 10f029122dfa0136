/** The parts of a step's messages that only something between a command and its nodes changes. */
@NullMarked
package org.slurmcompat.codecs.steps;

import org.jspecify.annotations.NullMarked;
