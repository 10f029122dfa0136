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
    /** Users that the tree does not list share the two numbers after their account's. */
    long leftOfUsers() {
      return left + 1;
    }
  }

  private record Account(@Nullable String cluster, @Nullable String name) {}

  private record User(@Nullable String cluster, long associationId) {}

  private final Map<Account, Place> places = new HashMap<>();
  private final Map<Account, List<User>> users = new HashMap<>();
  private final Map<User, Long> leftOfUsers = new HashMap<>();

  private AccountTree() {}

  /**
   * Builds the tree from the associations of accounts. One whose parent is hidden is a top. Given
   * those of users too, it numbers each association and leaves no gaps.
   */
  public static AccountTree of(List<Struct> associations) {
    AccountTree tree = new AccountTree();
    Map<Account, Account> parents = new LinkedHashMap<>();
    for (Struct association : associations) {
      String cluster = association.text("cluster");
      Account account = new Account(cluster, association.text("acct"));
      if (association.text("user") == null) {
        parents.put(account, new Account(cluster, association.text("parent_acct")));
      } else {
        tree.users
            .computeIfAbsent(account, key -> new ArrayList<>())
            .add(new User(cluster, association.number("id")));
      }
    }
    Map<Account, List<Account>> children = new HashMap<>();
    parents.forEach(
        (child, parent) -> children.computeIfAbsent(parent, key -> new ArrayList<>()).add(child));
    Map<String, Long> nextOfCluster = new HashMap<>();
    for (Map.Entry<Account, Account> link : parents.entrySet()) {
      if (!parents.containsKey(link.getValue())) {
        String cluster = String.valueOf(link.getKey().cluster());
        long left = nextOfCluster.getOrDefault(cluster, 1L);
        nextOfCluster.put(cluster, tree.place(link.getKey(), "/", left, children));
      }
    }
    return tree;
  }

  /** Returns the first number after the account's interval. */
  private long place(Account account, String above, long left, Map<Account, List<Account>> all) {
    String path = pathBelow(above, account.name());
    long next = left + (users.isEmpty() ? 3 : 1);
    for (User user : users.getOrDefault(account, List.of())) {
      leftOfUsers.put(user, next);
      next += 2;
    }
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

  /** The first of the two numbers of a user's association below that place. */
  long leftOfUser(Place place, @Nullable String cluster, long associationId) {
    return leftOfUsers.getOrDefault(new User(cluster, associationId), place.leftOfUsers());
  }

  @Nullable Place find(@Nullable String cluster, @Nullable String account) {
    return places.get(new Account(cluster, account));
  }
}
