package org.slurmcompat.codecs.meaning;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The path of an association, or of a job's, by which clients from 23.11 sort and group. */
public final class Lineage implements Meaning {
  @Override
  public Optional<Rule> rule(Crossing crossing) {
    if (crossing.isRequest() || crossing.has(crossing.fieldName())) {
      return Optional.empty();
    }
    boolean isJob = crossing.has("job_id");
    SourceField cluster = crossing.read("cluster");
    SourceField account = crossing.read("acct");
    SourceField user = crossing.read("user");
    SourceField partition = crossing.read("partition");
    return Optional.of(
        Rule.value(
            row -> {
              AccountTree tree = row.sender().accounts();
              if (tree.isEmpty() && isJob) {
                return null;
              }
              String name = row.text(account);
              if (name == null) {
                return null;
              }
              AccountTree.Place place = tree.find(row.text(cluster), name);
              String path = place != null ? place.path() : AccountTree.pathBelow("/", name);
              return withUser(path, row.text(user), isJob ? null : row.text(partition));
            }));
  }

  /** The prefix 0- sorts an account's users before the accounts below it. */
  private static String withUser(String path, @Nullable String user, @Nullable String partition) {
    if (user == null || user.isEmpty()) {
      return path;
    }
    return path + "0-" + user + "/" + (partition == null ? "" : partition + "/");
  }
}
