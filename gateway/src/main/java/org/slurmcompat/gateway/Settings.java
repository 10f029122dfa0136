package org.slurmcompat.gateway;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.gateway.lifecycle.ServiceManager;
import org.slurmcompat.gateway.lifecycle.StateDirectory;
import org.slurmcompat.gateway.net.Limits;
import org.slurmcompat.gateway.site.SiteFiles;
import org.slurmcompat.matrix.HostPort;

/**
 * How a gateway is started.
 *
 * @param manager whose sockets, if it has passed any, replace {@code listen}
 * @param takesOver whether to replace a gateway that runs with the same state directory
 * @param carry how long it goes on carrying commands once it has itself been replaced
 * @param metricsPort null to serve no metrics
 * @param pmixVersion of the nodes' PMIx plugin, or null
 * @param warmUpRounds how often it serves each made-up command before the first real one
 */
public record Settings(
    SiteFiles files,
    HostPort listen,
    ServiceManager manager,
    StateDirectory state,
    boolean takesOver,
    Duration carry,
    @Nullable Integer metricsPort,
    @Nullable Integer pmixVersion,
    Limits limits,
    int warmUpRounds) {}
