package org.slurmcompat.gateway.steps;

import org.slurmcompat.codecs.auth.Caller;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.codecs.plan.Plans;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Sink;
import org.slurmcompat.gateway.site.Site;
import org.slurmcompat.matrix.Release;

/** A running salloc, srun, sattach, sbcast or sstat that the cluster cannot talk to. */
record Command(Caller caller, Release release, Site site) {
  Sender sender() {
    return new Sender(caller.uid(), caller.gid()).at(site.config().conf().file());
  }

  /** What the command sent, as a daemon of that release reads it. */
  Message toDaemon(Message request, Release daemon) {
    return cross(request, Direction.request(release, daemon));
  }

  Message fromDaemon(Message message, Release daemon) {
    return cross(message, Direction.reply(daemon, release));
  }

  Message cross(Message message, Direction direction) {
    if (direction.from() == direction.to()) {
      return message;
    }
    Sink body =
        Plans.of(message.type(), direction).translate(message.encode(direction.from()), sender());
    return Message.decode(message.type(), direction.to(), body.toByteArray());
  }
}
