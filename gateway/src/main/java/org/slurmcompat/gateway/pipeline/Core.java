package org.slurmcompat.gateway.pipeline;

import java.util.function.Supplier;
import org.slurmcompat.gateway.net.Budget;
import org.slurmcompat.gateway.net.Connections;
import org.slurmcompat.gateway.net.Limits;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.observe.Usage;
import org.slurmcompat.gateway.site.Site;

/**
 * The parts of the daemon on which every route builds.
 *
 * @param site the configuration and keys as last loaded
 * @param clients the connections to the gateway's own port
 * @param relayed those for and from nodes, counted apart since a step holds one for each node
 */
public record Core(
    Supplier<Site> site,
    Limits limits,
    Transport transport,
    Connections clients,
    Connections relayed,
    Budget budget,
    Usage usage,
    Refusals refusals) {}
