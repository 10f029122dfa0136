package org.slurmcompat.matrix;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Names, such as slurm.conf keys or command options, and the releases that know each. A row of the
 * file is {@code name | releases where it works | releases that ignore it | advice}; the last two
 * may be left off.
 */
public final class NameTable {
  /** One name. A release in neither set refuses it. */
  public record Row(String name, Set<Release> works, Set<Release> ignored, String advice) {
    public boolean worksIn(Release release) {
      return works.contains(release);
    }

    /** The first release after {@code release} in which the name works. */
    public Optional<Release> arrivesAfter(Release release) {
      return works.stream().filter(release::isBefore).min(Release::compareTo);
    }

    /** Says why {@code release}, which refuses the name, does so. */
    public String absence(String written, Release release) {
      Optional<Release> last =
          Stream.concat(works.stream(), ignored.stream())
              .filter(other -> other.isBefore(release))
              .max(Release::compareTo);
      Optional<Release> next = arrivesAfter(release);
      if (next.isPresent()) {
        return last.isPresent()
            ? "%s is missing from %s, and back in %s".formatted(written, release, next.get())
            : "%s came in %s, after %s".formatted(written, next.get(), release);
      }
      return last.map(had -> written + " was removed in " + had.next().orElseThrow())
          .orElse(written + " was removed in " + Release.oldest() + " or before");
    }
  }

  private final Map<String, Row> rows = new LinkedHashMap<>();
  private final UnaryOperator<String> fold;

  private NameTable(UnaryOperator<String> fold) {
    this.fold = fold;
  }

  /** Loads a resource of {@code owner}'s package; names that fold to the same text are equal. */
  public static NameTable load(Class<?> owner, String resource, UnaryOperator<String> fold) {
    NameTable table = new NameTable(fold);
    for (List<String> cells : Table.rows(owner, resource, 4)) {
      Row row =
          new Row(
              cells.get(0),
              Table.releases(cells.get(1)),
              Table.releases(cells.get(2)),
              cells.get(3));
      table.rows.put(fold.apply(row.name()), row);
    }
    return table;
  }

  public Optional<Row> find(String name) {
    return Optional.ofNullable(rows.get(fold.apply(name)));
  }

  public boolean worksIn(String name, Release release) {
    return find(name).filter(row -> row.worksIn(release)).isPresent();
  }

  public Collection<Row> rows() {
    return List.copyOf(rows.values());
  }
}
