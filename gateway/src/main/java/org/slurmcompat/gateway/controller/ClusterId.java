package org.slurmcompat.gateway.controller;

import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.gateway.pipeline.Signature;
import org.slurmcompat.matrix.conf.SiteConfig;

/** The site's own cluster, or one of the others that its slurmdbd names. */
public record ClusterId(@Nullable String other) {
  public static final ClusterId OWN = new ClusterId(null);

  public static ClusterId named(String name, SiteConfig site) {
    return name.equalsIgnoreCase(site.clusterName()) ? OWN : new ClusterId(name);
  }

  public boolean isOwn() {
    return other == null;
  }

  /** Between clusters Slurm signs with the key of accounting, which all of them share. */
  public Signature adapt(Signature signature) {
    return isOwn()
        ? signature
        : signature.under(header -> header.withFlags(header.flags() | Header.GLOBAL_AUTH_KEY));
  }
}
