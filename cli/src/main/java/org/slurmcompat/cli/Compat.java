package org.slurmcompat.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.stream.Stream;
import org.slurmcompat.abi.report.Wording;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The entry point. */
@Command(
    name = "compat",
    description = "Lets Slurm clients and clusters of different releases work together.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Compat.Version.class,
    subcommands = {
      ServeCommand.class,
      StatusCommand.class,
      ClientConfigCommand.class,
      RunCommand.class,
      WrapCommand.class,
      StopCommand.class,
      PrepareCommand.class,
      PersonalCommand.class,
      RecordCommand.class,
      DecodeCommand.class,
      CheckCommand.class,
      MatrixCommand.class,
      PlanCommand.class,
      RulesCommand.class,
      AbiCommand.class,
      GateCommand.class,
      CommandLine.HelpCommand.class
    })
public final class Compat {
  /** The exit code of a command that could not do its work; 1 is kept for "incompatible". */
  static final int FAILED = 2;

  private Compat() {}

  public static void main(String[] arguments) {
    Preloading.startFor(arguments);
    try {
      System.exit(commandLineFor(arguments).execute(arguments));
    } catch (OutOfMemoryError | StackOverflowError exhausted) {
      // Left alone, Java would exit with 1.
      System.err.println("compat: " + exhausted);
      System.exit(FAILED);
    }
  }

  /** The whole command, ready to execute. */
  public static CommandLine commandLine() {
    return configured(new CommandLine(new Compat()));
  }

  /** Reading the options of every subcommand takes longer than most of them take to run. */
  static CommandLine commandLineFor(String[] arguments) {
    // Picocli would look for these classes, and so open every jar.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java.sql.*");
    for (Class<?> subcommand : Compat.class.getAnnotation(Command.class).subcommands()) {
      Command about = subcommand.getAnnotation(Command.class);
      if (arguments.length > 0 && about.name().equals(arguments[0]) && !about.helpCommand()) {
        return configured(new CommandLine(new Alone()).addSubcommand(subcommand));
      }
    }
    return commandLine();
  }

  private static CommandLine configured(CommandLine command) {
    // Lets "compat run squeue -h" mean squeue's -h.
    Stream.of("run", "record")
        .map(command.getSubcommands()::get)
        .filter(Objects::nonNull)
        .forEach(subcommand -> subcommand.setStopAtPositional(true));
    return command
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(Compat::report);
  }

  /** Bad input and failed I/O get one line; anything else is our bug and gets its trace. */
  private static int report(Exception failure, CommandLine command, ParseResult unused) {
    if (failure instanceof IOException
        || failure instanceof UncheckedIOException
        || failure instanceof IllegalArgumentException) {
      command.getErr().println("compat: " + Wording.visible(String.valueOf(failure.getMessage())));
    } else {
      failure.printStackTrace(command.getErr());
    }
    command.getErr().flush();
    return FAILED;
  }

  /** The parent of a subcommand that runs without its siblings. */
  @Command(
      name = "compat",
      mixinStandardHelpOptions = true,
      scope = ScopeType.INHERIT,
      versionProvider = Version.class)
  static final class Alone {}

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"compat " + Compat.class.getPackage().getImplementationVersion()};
    }
  }
}
