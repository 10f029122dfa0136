/**
 * The stages that every message takes, each written once: admit, route, translate, sign, send, and
 * report a refusal.
 */
@NullMarked
package org.slurmcompat.gateway.pipeline;

import org.jspecify.annotations.NullMarked;
