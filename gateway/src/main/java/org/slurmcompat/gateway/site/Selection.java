package org.slurmcompat.gateway.site;

import java.util.Locale;
import org.slurmcompat.matrix.conf.SiteConfig;

/** The words of a site's {@code SelectTypeParameters} that act as an option on every job. */
public record Selection(boolean packsNodes, boolean limitsTasksPerCore) {
  public static Selection of(SiteConfig site) {
    String words = site.conf().value("SelectTypeParameters").orElse("").toLowerCase(Locale.ROOT);
    return new Selection(words.contains("cr_pack_nodes"), words.contains("cr_one_task_per_core"));
  }
}
