package org.slurmcompat.it.gateway;

import static org.slurmcompat.it.lab.User.ALICE;

import java.util.Base64;
import java.util.Optional;
import org.slurmcompat.codecs.frame.AuthBlock;
import org.slurmcompat.codecs.frame.Frame;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.it.lab.Cluster;
import org.slurmcompat.it.lab.Shell;
import org.slurmcompat.matrix.Release;

/** Catches what a real client sends, and sends frames to a gateway. */
record Wire(Cluster cluster, String gateway) {
  Wire(Cluster cluster) {
    this(cluster, Cluster.GATEWAY);
  }

  /** The request of a command whose controller is a listener that never answers. */
  Frame capture(Shell client, String command) {
    String script =
        """
        cd "$(mktemp -d)"
        sed 's/^SlurmctldPort=.*/SlurmctldPort=7900/' "$SLURM_CONF" >slurm.conf
        socat -u -T 0.3 TCP-LISTEN:7900,bind=127.0.0.1,reuseaddr CREATE:frame &
        until [ -n "$(ss -Hltn 'sport = :7900')" ]; do sleep 0.02; done
        SLURM_CONF=$PWD/slurm.conf %s >&2 || true
        wait
        base64 frame
        """;
    return Frame.decode(
        Base64.getMimeDecoder().decode(client.output(ALICE, script.formatted(command))));
  }

  /** The reply, unless the gateway closes the connection without one. */
  Optional<Frame> send(Frame request) {
    String reply =
        cluster
            .own()
            .output(
                ALICE,
                "echo %s | base64 -d | socat -t 60 - TCP:%s,shut-none | base64"
                    .formatted(Base64.getEncoder().encodeToString(request.encode()), gateway));
    return reply.isEmpty()
        ? Optional.empty()
        : Optional.of(Frame.decode(Base64.getMimeDecoder().decode(reply)));
  }

  static Message decode(Frame frame) {
    Release release = frame.header().release();
    return Message.decode(
        Layouts.shipped().messageName(frame.header().type(), release), release, frame.body());
  }

  static String credentialOf(Frame frame) {
    return ((AuthBlock.Munge) frame.auth()).credential();
  }
}
