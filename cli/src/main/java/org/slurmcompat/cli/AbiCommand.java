package org.slurmcompat.cli;

import picocli.CommandLine.Command;

/** Groups the commands that read libraries. */
@Command(
    name = "abi",
    description = "Compares builds of a shared library.",
    subcommands = {AbiDiffCommand.class, AbiDumpCommand.class})
final class AbiCommand {}
