/** Changes of meaning between releases, one class each. */
@NullMarked
package org.slurmcompat.codecs.meaning;

import org.jspecify.annotations.NullMarked;
