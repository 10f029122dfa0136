/** What surrounds a message's body: the length, the header and the auth block. */
@NullMarked
package org.slurmcompat.codecs.frame;

import org.jspecify.annotations.NullMarked;
