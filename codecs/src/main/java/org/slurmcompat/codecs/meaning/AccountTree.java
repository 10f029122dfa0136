package org.slurmcompat.codecs.meaning;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.codecs.value.Struct;

/**
 * The hierarchy of accounts. Up to 23.02 a record gives its place in it as an interval of numbers,
 * and from 23.11 as a path. Neither follows from the other without the whole tree.
 */
public final class AccountTree {
  public static final AccountTree UNKNOWN = new AccountTree();

  private static final String ROOT = "root";

  /** An account's path, and an interval that contains those of all below it. */
  record Place(String path, long left, long right) {
    /** The account's users share the two numbers after its own. */
    long leftOfUsers() {
      return left + 1;
    }

    long rightOfUsers() {
      return left + 2;
    }
  }

  private record Account(@Nullable String cluster, @Nullable String name) {}

  private final Map<Account, Place> places = new HashMap<>();

  private AccountTree() {}

  /** Builds the tree from the associations of accounts. One whose parent is hidden is a top. */
  public static AccountTree of(List<Struct> associations) {
    Map<Account, Account> parents = new LinkedHashMap<>();
    for (Struct association : associations) {
      String cluster = association.text("cluster");
      if (association.text("user") == null) {
        parents.put(
            new Account(cluster, association.text("acct")),
            new Account(cluster, association.text("parent_acct")));
      }
    }
    Map<Account, List<Account>> children = new HashMap<>();
    parents.forEach(
        (child, parent) -> children.computeIfAbsent(parent, key -> new ArrayList<>()).add(child));
    AccountTree tree = new AccountTree();
    long next = 1;
    for (Map.Entry<Account, Account> link : parents.entrySet()) {
      if (!parents.containsKey(link.getValue())) {
        next = tree.place(link.getKey(), "/", next, children);
      }
    }
    return tree;
  }

  /** Returns the first number after the account's interval. */
  private long place(Account account, String above, long left, Map<Account, List<Account>> all) {
    String path = pathBelow(above, account.name());
    long next = left + 3;
    for (Account child : all.getOrDefault(account, List.of())) {
      next = place(child, path, next, all);
    }
    places.put(account, new Place(path, left, next));
    return next + 1;
  }

  static String pathBelow(String above, @Nullable String account) {
    return ROOT.equals(account) ? above : above + account + "/";
  }

  boolean isEmpty() {
    return places.isEmpty();
  }

  @Nullable Place find(@Nullable String cluster, @Nullable String account) {
    return places.get(new Account(cluster, account));
  }
}
