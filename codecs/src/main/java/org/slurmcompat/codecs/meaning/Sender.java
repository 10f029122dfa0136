package org.slurmcompat.codecs.meaning;

/** The user whose request, or whose request's reply, is being translated. */
public record Sender(long uid, long gid) {}
