/** The persistent connections to slurmdbd. */
@NullMarked
package org.slurmcompat.gateway.accounting;

import org.jspecify.annotations.NullMarked;
