package org.slurmcompat.codecs.meaning;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;

import java.util.Optional;

/** The ends of the interval by which clients up to 23.02 sort and group associations and jobs. */
public final class TreeInterval implements Meaning {

  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.isRequest() || crossing.has(crossing.fieldName())) {
      return Optional.empty();
    }
    boolean isLeft = crossing.fieldName().equals("lft");
    boolean isJob = crossing.has("job_id");
    SourceField cluster = crossing.read("cluster");
    SourceField account = crossing.read("acct");
    SourceField user = crossing.read("user");
    SourceField id = crossing.read(isJob ? "associd" : "id");
    return Optional.of(
        Rule.number(
            row -> {
              AccountTree tree = row.sender().accounts();
              AccountTree.Place place =
                  tree.isEmpty() ? null : tree.find(row.text(cluster), row.text(account));
              if (place == null) {
                return NO_VAL;
              }
              if (isJob || row.text(user) != null) {
                long left = tree.leftOfUser(place, row.text(cluster), row.number(id));
                return isLeft ? left : left + 1;
              }
              return isLeft ? place.left() : place.right();
            }));
  }
}
