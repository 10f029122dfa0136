package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.slurmcompat.codecs.Refusal;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.value.Encoder;
import org.slurmcompat.matrix.Release;

/**
 * What a reservation asks for. Up to 23.02 scontrol splits {@code TRES=} into nodes, cores,
 * licences and burst buffers, and sends counts as lists that end in zero. From 23.11 it sends
 * single counts, and leaves {@code TRES=} to the controller.
 */
public final class ReservedResources implements Meaning {

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    boolean fromLists = crossing.has("node_counts");
    if (fromLists == crossing.to().isBefore(Release.V23_11)) {
      return Optional.empty();
    }
    return switch (crossing.fieldName()) {
      case "node_cnt" -> Optional.of(nodeTotal(crossing));
      case "core_cnt" -> Optional.of(coreTotal(crossing));
      case "node_counts" -> Optional.of(countList(crossing, "node_cnt", "node", "NodeCnt"));
      case "core_counts" -> Optional.of(countList(crossing, "core_cnt", "cpu", "CoreCnt"));
      case "licenses" -> fromLists ? Optional.empty() : named(crossing, "license", "Licenses");
      default -> fromLists ? Optional.empty() : named(crossing, "bb", "BurstBuffer");
    };
  }

  private static Rule nodeTotal(Crossing crossing) {
    SourceField counts = crossing.read("node_counts");
    return Rule.number(
        row -> {
          long[] numbers = numbers(row, counts);
          return numbers.length == 0 ? NO_VAL : Math.min(LongStream.of(numbers).sum(), NO_VAL - 1);
        });
  }

  /** A sum would let the controller take the cores from other nodes than those asked for. */
  private static Rule coreTotal(Crossing crossing) {
    SourceField counts = crossing.read("core_counts");
    Direction direction = crossing.direction();
    return Rule.number(
        row -> {
          long[] numbers = numbers(row, counts);
          if (numbers.length > 2) {
            throw direction.lacking(
                "CoreCnt with a count for each node", release -> release.isBefore(Release.V23_11));
          }
          return numbers.length == 0 ? NO_VAL : numbers[0];
        });
  }

  private static long[] numbers(Row row, SourceField counts) {
    return Encoder.items(row.value(counts)).stream().mapToLong(Long.class::cast).toArray();
  }

  private static Rule countList(Crossing crossing, String field, String type, String option) {
    SourceField count = crossing.read(field);
    Function<Row, List<ReservedTres>> fromTres = tres(crossing, type);
    return Rule.value(
        row -> {
          List<Long> asked =
              LongStream.concat(
                      LongStream.of(row.number(count)).filter(number -> number != NO_VAL),
                      fromTres.apply(row).stream().mapToLong(ReservedTres::count))
                  .boxed()
                  .toList();
          if (asked.size() > 1) {
            throw twice(type, option);
          }
          // No nodes is a request, which empties a reservation. No cores means whole nodes.
          boolean isUnset = asked.isEmpty() || (type.equals("cpu") && asked.get(0) == 0);
          return isUnset ? List.of() : List.of(asked.get(0), 0L);
        });
  }

  private static Optional<Rule> named(Crossing crossing, String type, String option) {
    SourceField source = crossing.read(crossing.fieldName());
    Function<Row, List<ReservedTres>> fromTres = tres(crossing, type);
    return Optional.of(
        Rule.value(
            row -> {
              List<ReservedTres> items = fromTres.apply(row);
              if (items.isEmpty()) {
                return row.text(source);
              }
              if (row.text(source) != null) {
                throw twice(type, option);
              }
              return items.stream()
                  .map(item -> item.name() + ":" + item.amount())
                  .collect(Collectors.joining(","));
            }));
  }

  private static Function<Row, List<ReservedTres>> tres(Crossing crossing, String type) {
    SourceField text = crossing.read("tres_str");
    Direction direction = crossing.direction();
    return row ->
        ReservedTres.parse(row.text(text), direction).stream()
            .filter(item -> item.type().equals(type))
            .toList();
  }

  private static Refusal twice(String type, String option) {
    return new Refusal("give TRES=%s or %s, and only once".formatted(type, option));
  }
}
