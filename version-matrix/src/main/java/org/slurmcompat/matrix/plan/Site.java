package org.slurmcompat.matrix.plan;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.slurmcompat.matrix.StatedVersion;
import org.slurmcompat.matrix.conf.ConfRoot;

/**
 * What is known of a site before its upgrade. A daemon whose version is not known is taken to have
 * the controller's.
 *
 * @param slurmConf Slurm's other files lie beside it
 * @param unseen one sentence for each thing that could not be learnt
 */
public record Site(
    StatedVersion controller,
    Optional<StatedVersion> slurmdbd,
    List<StatedVersion> slurmds,
    List<Plan.Client> clients,
    Optional<Path> slurmConf,
    ConfRoot root,
    List<String> unseen) {}
