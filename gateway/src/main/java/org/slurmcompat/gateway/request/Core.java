package org.slurmcompat.gateway.request;

import java.util.function.Supplier;
import org.slurmcompat.gateway.controller.Controllers;
import org.slurmcompat.gateway.net.Budget;
import org.slurmcompat.gateway.net.Connections;
import org.slurmcompat.gateway.net.Limits;
import org.slurmcompat.gateway.net.Transport;
import org.slurmcompat.gateway.observe.RefusalLog;
import org.slurmcompat.gateway.observe.Usage;
import org.slurmcompat.gateway.site.Site;

/**
 * The parts of the daemon on which every service and protocol builds.
 *
 * @param site the configuration and keys as last loaded
 */
public record Core(
    Supplier<Site> site,
    Limits limits,
    Transport transport,
    Connections connections,
    Budget budget,
    Controllers controllers,
    Usage usage,
    RefusalLog refusals) {}
