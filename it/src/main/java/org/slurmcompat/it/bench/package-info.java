/** Benchmarks. Each compares ways of doing one thing, in turn and in one run. */
@NullMarked
package org.slurmcompat.it.bench;

import org.jspecify.annotations.NullMarked;
