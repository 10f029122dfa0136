package org.slurmcompat.it.lab;

/** How a script ended, and what it printed. */
public record Result(int exit, String out, String err) {}
