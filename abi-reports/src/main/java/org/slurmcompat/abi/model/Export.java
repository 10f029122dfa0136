package org.slurmcompat.abi.model;

/**
 * A function or variable that a library offers.
 *
 * @param version its symbol version, or empty
 * @param hidden whether this version is kept only for programs linked earlier
 * @param size a variable's bytes; 0 for a function
 * @param type its place in {@link Abi#types}, or {@link #UNTYPED} without debug data
 */
public record Export(String name, String version, boolean hidden, Kind kind, long size, int type) {
  public static final int UNTYPED = -1;

  /** How a program reaches the symbol. */
  public enum Kind {
    FUNCTION,
    VARIABLE,
    THREAD_LOCAL
  }

  /** The name with its version, such as {@code open@V1}. */
  public String label() {
    return version.isEmpty() ? name : name + "@" + version;
  }
}
