/** What the gateway carries, kept on disk so that the next process can finish it. */
@NullMarked
package org.slurmcompat.gateway.ledger;

import org.jspecify.annotations.NullMarked;
