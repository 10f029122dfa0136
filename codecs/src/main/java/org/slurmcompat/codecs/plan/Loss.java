package org.slurmcompat.codecs.plan;

/**
 * Something that a message can hold in the source release and not in the target.
 *
 * @param what the option that sets it, or else the name of the field or table row
 * @param refused whether a request that sets it is refused; otherwise it is dropped
 */
public record Loss(String what, boolean refused) {}
