package org.slurmcompat.gateway.pipeline;

import static java.util.Objects.requireNonNull;

import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.coverage.ClientCommand;
import org.slurmcompat.codecs.emulation.Emulation;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.MessageLayout;
import org.slurmcompat.codecs.layout.MessageLayout.Route;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.SlurmVersion;

/** The stage that reads from a message's layout where it may go, and in which way. */
public final class Routing {
  /** How a request is served. */
  public enum Way {
    /** The far end reads the client's release. */
    AS_IT_IS,
    TRANSLATED,
    EMULATED
  }

  private Routing() {}

  /**
   * Refuses a message that does not belong on this route. The controller and the nodes may still
   * get one that has no layout, as it is, and then judge it themselves.
   */
  public static void requireRoute(Body message, Route route) {
    MessageLayout layout =
        Layouts.shipped().message(message.type(), message.release()).orElse(null);
    boolean belongs =
        switch (route) {
          case CONTROLLER, GATEWAY ->
              layout == null || layout.route() == route || layout.route() == Route.GATEWAY;
          // A node takes a few of the controller's requests too, such as a ping.
          case NODE ->
              layout == null || layout.route() == route || layout.route() == Route.CONTROLLER;
          case SLURMDBD -> layout != null && layout.route() == route && layout.isRequest();
          case CALLBACK, BARRIER -> layout != null && layout.route() == route;
        };
    if (!belongs) {
      throw new Refusal(
          switch (route) {
            case CONTROLLER, GATEWAY ->
                "%s is for %s, not for the controller"
                    .formatted(message.type(), receiver(requireNonNull(layout)));
            case SLURMDBD ->
                "no command sends %s to slurmdbd, so the gateway does not"
                    .formatted(message.type());
            case NODE, CALLBACK, BARRIER ->
                "the gateway does not pass on %s here".formatted(message.type());
          });
    }
  }

  private static String receiver(MessageLayout layout) {
    return !layout.isRequest() ? "a command" : layout.route() == Route.NODE ? "a node" : "slurmdbd";
  }

  /** Refuses a request that this far end can get in no way. */
  public static Way choose(Body request, Route route, SlurmVersion farEnd, boolean readsClient) {
    Layouts layouts = Layouts.shipped();
    Release client = request.release();
    MessageLayout layout =
        layouts
            .message(request.type(), client)
            .filter(each -> each.isRequest() && each.route() == route)
            .orElse(null);
    if (layout != null && lacks(farEnd, layout)) {
      if (layout.emulation() == null) {
        throw lacking(layout, client, farEnd);
      }
      return Way.EMULATED;
    }
    if (readsClient) {
      return Way.AS_IT_IS;
    }
    if (layout == null) {
      throw new Refusal(
          ClientCommand.refusedFor(request.type())
              .map(ClientCommand::refusal)
              .orElseGet(
                  () ->
                      "the gateway does not translate %s; this cluster runs %s and this client is %s"
                          .formatted(request.type(), farEnd.release(), client)));
    }
    return layout.emulation() != null
            && Emulation.named(layout.emulation()).isAlsoNeeded(client, farEnd.release())
        ? Way.EMULATED
        : Way.TRANSLATED;
  }

  private static boolean lacks(SlurmVersion farEnd, MessageLayout layout) {
    return Layouts.shipped().messageTypes().entry(layout.name(), farEnd.release()).isEmpty()
        || (layout.since() != null && farEnd.compareTo(layout.since()) < 0);
  }

  private static Refusal lacking(MessageLayout layout, Release client, SlurmVersion farEnd) {
    SlurmVersion since = layout.since();
    return since != null && farEnd.compareTo(since) < 0
        ? new Refusal(
            "%s needs Slurm %s; this cluster runs %s".formatted(layout.commands(), since, farEnd))
        : Translation.lacking(layout, Direction.request(client, farEnd.release()));
  }
}
