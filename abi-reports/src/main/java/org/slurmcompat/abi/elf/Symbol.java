package org.slurmcompat.abi.elf;

/**
 * A global entry of the dynamic symbol table.
 *
 * @param version its GNU symbol version, or empty
 * @param hidden whether only programs linked earlier can bind to this version (name@V, not @@V)
 */
public record Symbol(
    String name,
    String version,
    boolean hidden,
    Kind kind,
    boolean defined,
    boolean weak,
    long address,
    long size) {

  /** What a symbol names. An indirect function's address is that of its resolver. */
  public enum Kind {
    FUNCTION,
    INDIRECT_FUNCTION,
    VARIABLE,
    THREAD_LOCAL,
    OTHER
  }
}
