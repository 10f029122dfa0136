package org.slurmcompat.codecs.meaning;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.slurmcompat.codecs.layout.Type;
import org.slurmcompat.codecs.value.Encoder;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * The statistics of slurmdbd: parallel arrays in 19.05, and later lists of records. 19.05 counts
 * the rollups of each period for all clusters together, and later releases for each cluster.
 */
public final class DaemonCounters implements Meaning {
  /** An array of 19.05 and the field of each later record that holds its items. */
  private record Column(String array, String list, String field) {}

  private static final String ROLLUPS = "cluster_rollups";
  private static final int HOUR_DAY_MONTH = 3;
  private static final String PERIODS = "periods";
  private static final List<Column> COLUMNS =
      List.of(
          new Column("rollup_counts", ROLLUPS, "count"),
          new Column("rollup_times", ROLLUPS, "time_total"),
          new Column("rollup_max_times", ROLLUPS, "time_max"),
          new Column("rpc_ids", "rpcs", "id"),
          new Column("rpc_counts", "rpcs", "count"),
          new Column("rpc_times", "rpcs", "time"),
          new Column("user_ids", "users", "id"),
          new Column("user_counts", "users", "count"),
          new Column("user_times", "users", "time"));

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.has(crossing.fieldName())) {
      return Optional.empty();
    }
    return Optional.of(crossing.to() == Release.V19_05 ? toArray(crossing) : toRecords(crossing));
  }

  private static Rule toArray(Crossing crossing) {
    // The count before each group of arrays is named like the array of counts, in the singular.
    boolean isCount = crossing.target().type() instanceof Type.Scalar;
    String array = crossing.fieldName() + (isCount ? "s" : "");
    Column column =
        COLUMNS.stream().filter(each -> each.array().equals(array)).findFirst().orElseThrow();
    SourceField list = crossing.read(column.list());
    return Rule.value(
        row -> {
          List<?> records = Encoder.items(row.value(list));
          List<?> items = column.list().equals(ROLLUPS) ? periodsOfAll(records) : records;
          return isCount
              ? (Object) (long) items.size()
              : items.stream().map(item -> ((Struct) item).number(column.field())).toList();
        });
  }

  /** One rollup serves all clusters, so their times add up and their counts do not. */
  private static List<Struct> periodsOfAll(List<?> clusters) {
    List<Struct> totals = new ArrayList<>();
    for (int i = 0; i < HOUR_DAY_MONTH; i++) {
      int period = i;
      List<Struct> each =
          clusters.stream()
              .flatMap(
                  cluster -> ((Struct) cluster).structs(PERIODS).stream().skip(period).limit(1))
              .toList();
      totals.add(
          new Struct()
              .set("count", numbers(each, "count").max().orElse(0))
              .set("time_total", numbers(each, "time_total").sum())
              .set("time_max", numbers(each, "time_max").max().orElse(0)));
    }
    return totals;
  }

  private static LongStream numbers(List<Struct> records, String field) {
    return records.stream().mapToLong(record -> record.number(field));
  }

  private static Rule toRecords(Crossing crossing) {
    String list = crossing.fieldName();
    Map<String, SourceField> arrays =
        COLUMNS.stream()
            .filter(column -> column.list().equals(list))
            .collect(Collectors.toMap(Column::field, column -> crossing.read(column.array())));
    return Rule.value(
        row -> {
          List<Struct> records = new ArrayList<>();
          arrays.forEach((field, array) -> spread(Encoder.items(row.value(array)), field, records));
          return list.equals(ROLLUPS)
              ? List.of(new Struct().set("cluster_name", "all").set(PERIODS, records))
              : records;
        });
  }

  private static void spread(List<?> values, String field, List<Struct> records) {
    for (int i = 0; i < values.size(); i++) {
      if (i == records.size()) {
        records.add(new Struct());
      }
      records.get(i).set(field, values.get(i));
    }
  }
}
