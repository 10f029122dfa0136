package org.slurmcompat.it.lab;

/** A client of one release and a cluster of another. */
public record Pair(Installation client, Installation controller) {
  /** Whether the controller would refuse this client, so that the gateway has to translate. */
  public boolean isTranslated() {
    return !controller.release().accepts(client.release());
  }

  /** The shared default cluster. */
  public Cluster cluster() {
    return cluster(Spec.DEFAULT);
  }

  /** The shared cluster of a spec. */
  public Cluster cluster(Spec spec) {
    return Lab.shared(controller, spec);
  }

  /** The default cluster's own client. */
  public Shell own() {
    return cluster().own();
  }

  /** This pair's client, through the gateway of the default cluster. */
  public Shell foreign() {
    return cluster().foreign(client);
  }

  @Override
  public String toString() {
    return client + " on " + controller;
  }
}
