package org.slurmcompat.codecs.emulation;

import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/** A daemon for an emulation to ask, which leaves only the answers to each test. */
abstract class StandIn implements Upstream {
  private final Release client;
  private final SlurmVersion version;
  private final Sender sender;

  StandIn(Release client, String version, int uid) {
    this.client = client;
    this.version = SlurmVersion.parse(version);
    this.sender = new Sender(uid, uid);
  }

  @Override
  public Release clientRelease() {
    return client;
  }

  @Override
  public SlurmVersion controllerVersion() {
    return version;
  }

  @Override
  public Sender sender() {
    return sender;
  }
}
