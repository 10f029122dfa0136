/** What the gateway tells its administrator. */
@NullMarked
package org.slurmcompat.gateway.observe;

import org.jspecify.annotations.NullMarked;
