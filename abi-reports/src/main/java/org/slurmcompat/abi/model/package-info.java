/** A library's binary interface, whether read from the library or from a baseline. */
@NullMarked
package org.slurmcompat.abi.model;

import org.jspecify.annotations.NullMarked;
