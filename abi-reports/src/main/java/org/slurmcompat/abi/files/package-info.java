/** Directory trees and packages, read without leaving them. */
@NullMarked
package org.slurmcompat.abi.files;

import org.jspecify.annotations.NullMarked;
