package org.slurmcompat.gateway;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.gateway.net.Limits;
import org.slurmcompat.gateway.site.SiteFiles;
import org.slurmcompat.matrix.HostPort;

/**
 * How a gateway is started.
 *
 * @param inheritedSocket the descriptor of a listening socket, which then replaces {@code listen}
 * @param stateDirectory where used credentials are kept between processes
 * @param metricsPort null to serve no metrics
 * @param pmixVersion of the nodes' PMIx plugin, or null
 */
public record Settings(
    SiteFiles files,
    HostPort listen,
    @Nullable Integer inheritedSocket,
    @Nullable Path stateDirectory,
    @Nullable Integer metricsPort,
    @Nullable Integer pmixVersion,
    Limits limits) {}
