package org.slurmcompat.matrix.plan;

import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slurmcompat.matrix.Release;
import org.slurmcompat.matrix.conf.ConfFile;
import org.slurmcompat.matrix.conf.Entry;
import org.slurmcompat.matrix.conf.Place;
import org.slurmcompat.matrix.conf.SlurmConf;
import org.slurmcompat.matrix.plan.Plan.Item;

/** Makes the changes of changes.table that one file needs on the way to a release. */
final class Migration {
  private final Drafts drafts;
  private final ConfFile kind;
  private final Release to;
  private final List<Item> made = new ArrayList<>();

  private Migration(Drafts drafts, ConfFile kind, Release to) {
    this.drafts = drafts;
    this.kind = kind;
    this.to = to;
  }

  /** Edits the drafts, and tells what it did. */
  static List<Item> run(Drafts drafts, ConfFile kind, Release from, Release to) throws IOException {
    Migration migration = new Migration(drafts, kind, to);
    for (Change change : Change.ALL) {
      if (change.file() == kind
          && drafts.main(kind).isPresent()
          && to.isAtLeast(change.from())
          && (!change.isForAnAbsentKey() || from.isBefore(change.from()))
          && change.holdsAt(drafts.read(ConfFile.SLURM, to))) {
        migration.apply(change);
      }
    }
    return migration.made;
  }

  private void apply(Change change) throws IOException {
    List<Entry> entries = conf().all(change.key());
    if (change.isForAnAbsentKey()) {
      if (entries.isEmpty()) {
        add(change, change.argument(), Optional.empty());
        note(at(new Place(conf().file(), 0), change), change, change.argument() + " is added");
      }
      return;
    }
    // From the last to the first, so that the lines above keep their numbers.
    for (int i = entries.size() - 1; i >= 0; i--) {
      Entry entry = entries.get(i);
      if (change.matches(entry) && standsAlone(entry)) {
        Item where = at(entry.place(), change);
        note(where, change, apply(change, entry, i == entries.size() - 1));
      }
    }
  }

  /** A line that Slurm cannot parse is the administrator's to correct. */
  private boolean standsAlone(Entry entry) throws IOException {
    return conf().slips().stream().noneMatch(slip -> slip.place().equals(entry.place()));
  }

  private String apply(Change change, Entry entry, boolean counts) throws IOException {
    String old = entry.key() + "=" + entry.value();
    List<String> items = new ArrayList<>(entry.items());
    switch (change.action()) {
      case DROP -> items.removeIf(change::isFor);
      case WRITE -> items.replaceAll(item -> change.isFor(item) ? change.argument() : item);
      case DELETE -> items.clear();
      case RENAME -> {
        if (conf().entry(change.argument()).isEmpty()) {
          drafts.edit(entry.place().file(), it -> it.with(entry, change.argument(), entry.value()));
          return "%s becomes %s".formatted(entry.key(), change.argument());
        }
        items.clear();
      }
      case MOVE -> {
        if (counts) {
          String setting = change.argument().replace("$", entry.value());
          add(change, setting, Optional.of(entry));
          remove(change, entry);
          return "%s becomes %s".formatted(old, setting);
        }
        items.clear();
      }
    }
    if (items.isEmpty()) {
      remove(change, entry);
      return (change.action() == Change.Action.DROP ? old : entry.key()) + " is removed";
    }
    String value = String.join(",", items);
    drafts.edit(entry.place().file(), it -> it.with(entry, entry.key(), value));
    return "%s becomes %s".formatted(old, value);
  }

  private void remove(Change change, Entry entry) throws IOException {
    // Joining a continued line above it may have moved it.
    Entry moved =
        conf().all(entry.key()).stream()
            .filter(it -> it.place().file().equals(entry.place().file()))
            .filter(it -> it.place().line() <= entry.place().line())
            .reduce((earlier, later) -> later)
            .orElseThrow();
    String why = "Removed for Slurm %s: %s.".formatted(to, change.reason());
    drafts.edit(entry.place().file(), it -> it.without(moved, why));
  }

  /** Adds {@code KEY=ITEM} to the key's list, or else on a new line. */
  private void add(Change change, String setting, Optional<Entry> below) throws IOException {
    String[] keyAndItem = setting.split("=", 2);
    String key = keyAndItem[0];
    String item = keyAndItem[1];
    Optional<Entry> list = conf().entry(key);
    if (list.isPresent()) {
      if (list.get().items().stream().noneMatch(it -> name(it).equalsIgnoreCase(name(item)))) {
        String value = list.get().items().isEmpty() ? item : list.get().value() + "," + item;
        drafts.edit(list.get().place().file(), it -> it.with(list.get(), list.get().key(), value));
      }
    } else if (below.isPresent()) {
      drafts.edit(
          below.get().place().file(), it -> it.withBelow(below.get().place().line(), key, item));
    } else {
      String why = "Added for Slurm %s: %s.".formatted(to, change.reason());
      drafts.edit(conf().file(), it -> it.withAtTheEnd(why, key, item));
    }
  }

  private static String name(String item) {
    return item.replaceFirst("=.*", "");
  }

  private Item at(Place place, Change change) {
    return drafts.inOriginal(
        new Item(place.file().toString(), place.line(), change.key(), "", "", ""));
  }

  private void note(Item at, Change change, String what) {
    made.add(new Item(at.file(), at.line(), at.key(), "", what + ": " + change.reason(), ""));
  }

  private SlurmConf conf() throws IOException {
    return drafts.read(kind, to).orElseThrow();
  }
}
