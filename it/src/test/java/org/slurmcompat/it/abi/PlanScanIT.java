package org.slurmcompat.it.abi;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slurmcompat.it.lab.Result;
import org.slurmcompat.matrix.plan.Plan;

/** What {@code compat plan} makes of a root's programs and plugins. */
class PlanScanIT {
  @Test
  void usersOfTheSitesSlurmAreRebuiltAndOneWithItsOwnIsAClient(@TempDir Path directory)
      throws Exception {
    Workshop shop = new Workshop(directory.toRealPath());
    shop.sh(
        StandIns.FUNCTIONS
            + """
            system root
            printf 'ClusterName=a\\nSlurmctldHost=h\\n' >root/etc/slurm/slurm.conf
            echo 'required /opt/spank/site.so' >root/etc/slurm/plugstack.conf
            slurm root/usr/lib/libslurm.so.38 22.05.8
            program root/usr/bin/squeue root/usr/lib/libslurm.so.38 <<<"$CALLS $MAIN"
            program root/opt/monitor root/usr/lib/libslurm.so.38 <<<"$CALLS $MAIN"
            plugin root/opt/spank/site.so spank 0x160508
            mkdir -p home/env/conda-meta
            slurm home/env/lib/libslurm.so.38 22.05.9
            program home/env/bin/tool home/env/lib/libslurm.so.38 -Wl,-rpath,'$ORIGIN/../lib' <<<"$CALLS $MAIN"
            """);

    assertThat(stops(shop, "--root ./root"))
        .hasSize(2)
        .allSatisfy(
            stop ->
                assertThat(stop.rebuild())
                    .map(Plan.Item::file)
                    .containsExactlyInAnyOrder("/opt/monitor", "/opt/spank/site.so"));
    assertThat(stops(shop, "./home"))
        .map(Plan.Stop::clients)
        .containsExactly(
            List.of(), List.of(new Plan.Client("22.05", "home/env/bin/tool", null, null)));
  }

  private static List<Plan.Stop> stops(Workshop shop, String words) throws IOException {
    Result result = shop.compat("plan --from 22.05.8 --to 24.11 --format json " + words);
    assertThat(result.exit()).as(result.err()).isZero();
    return new ObjectMapper().readValue(result.out(), Plan.class).stops();
  }
}
