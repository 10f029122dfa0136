/** What the gateway knows from the site's files. */
@NullMarked
package org.slurmcompat.gateway.site;

import org.jspecify.annotations.NullMarked;
