/** Serves requests by asking the controller: unchanged, translated, emulated or cached. */
@NullMarked
package org.slurmcompat.gateway.forward;

import org.jspecify.annotations.NullMarked;
