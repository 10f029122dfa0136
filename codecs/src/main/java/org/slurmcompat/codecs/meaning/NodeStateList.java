package org.slurmcompat.codecs.meaning;

/** The states of {@code sacctmgr show event States=}. */
public final class NodeStateList extends DecimalList {
  public NodeStateList() {
    super("NodeState");
  }
}
