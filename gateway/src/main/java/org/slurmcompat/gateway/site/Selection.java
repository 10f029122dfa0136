package org.slurmcompat.gateway.site;

import java.util.Locale;
import java.util.stream.Stream;
import org.slurmcompat.matrix.conf.SiteConfig;

/**
 * The settings of a site that act as an option on its jobs.
 *
 * @param addsCpusForMemory whether a job may list more CPUs for each task than were typed
 */
public record Selection(boolean packsNodes, boolean limitsTasksPerCore, boolean addsCpusForMemory) {
  private static final String MEMORY_LIMIT = "MaxMemPerCPU";

  public static Selection of(SiteConfig site) {
    String words = site.conf().value("SelectTypeParameters").orElse("").toLowerCase(Locale.ROOT);
    boolean limitsMemory =
        Stream.concat(
                site.conf().entry(MEMORY_LIMIT).stream(),
                site.conf().all("PartitionName").stream()
                    .flatMap(each -> each.attribute(MEMORY_LIMIT).stream()))
            .anyMatch(limit -> limit.value().matches("0*[1-9].*"));
    return new Selection(
        words.contains("cr_pack_nodes"), words.contains("cr_one_task_per_core"), limitsMemory);
  }
}
