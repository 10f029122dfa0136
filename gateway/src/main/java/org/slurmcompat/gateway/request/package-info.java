/** What happens to one request, from its first byte to its reply. */
@NullMarked
package org.slurmcompat.gateway.request;

import org.jspecify.annotations.NullMarked;
