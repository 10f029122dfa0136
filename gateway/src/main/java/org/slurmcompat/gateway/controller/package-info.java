/** Finding the active controller and talking to it. */
@NullMarked
package org.slurmcompat.gateway.controller;

import org.jspecify.annotations.NullMarked;
