package org.slurmcompat.codecs.emulation;

import static org.slurmcompat.codecs.meaning.ShowFlags.SHOW_ALL;

import java.util.List;
import java.util.Objects;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.Type;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * {@code scontrol update partition Exclusive=NO} or {@code USER}, which are new in 26.05. That
 * controller then stops giving out whole nodes, where an older one needs {@code OverSubscribe=NO}.
 */
public final class SharedPartition implements Emulation {
  private static final long WHOLE_NODES = 0;
  private static final long ONE_JOB_ON_EACH_CORE = 1;

  @Override
  public boolean isAlsoNeeded(Release client, Release controller) {
    return client.isAtLeast(Release.V26_05) && controller.isBefore(Release.V26_05);
  }

  @Override
  public Message answer(Struct update, Upstream controller) {
    if (endsWholeNodes(update, controller.clientRelease()) && givesWholeNodes(update, controller)) {
      update.set("max_share", ONE_JOB_ON_EACH_CORE);
    }
    return controller.ask(new Message("REQUEST_UPDATE_PARTITION", update));
  }

  /** Both values clear the wish for whole switches, and set or clear that for one user. */
  private static boolean endsWholeNodes(Struct update, Release client) {
    List<String> flags =
        Layouts.shipped().table("PartitionFlags").names(update.number("flags"), client);
    return update.number("max_share") == Type.Scalar.U16.noVal()
        && flags.contains("PART_FLAG_EXC_TOPO_CLR")
        && (flags.contains("PART_FLAG_EXCLUSIVE_USER") || flags.contains("PART_FLAG_EXC_USER_CLR"));
  }

  private static boolean givesWholeNodes(Struct update, Upstream controller) {
    Message listing =
        controller.ask(
            new Message("REQUEST_PARTITION_INFO", new Struct().set("show_flags", SHOW_ALL)));
    return listing.body().structs("partitions").stream()
        .filter(partition -> Objects.equals(partition.text("name"), update.text("name")))
        .anyMatch(partition -> partition.number("max_share") == WHOLE_NODES);
  }
}
