/** Who sent a message, and signing as that caller and nobody else. */
@NullMarked
package org.slurmcompat.codecs.auth;

import org.jspecify.annotations.NullMarked;
