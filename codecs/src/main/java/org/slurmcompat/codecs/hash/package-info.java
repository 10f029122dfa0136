/** The hash that binds a credential to a message's body. */
@NullMarked
package org.slurmcompat.codecs.hash;

import org.jspecify.annotations.NullMarked;
