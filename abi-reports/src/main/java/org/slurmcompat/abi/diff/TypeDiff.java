package org.slurmcompat.abi.diff;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slurmcompat.abi.model.Abi;
import org.slurmcompat.abi.model.CType;
import org.slurmcompat.abi.model.CType.Kind;
import org.slurmcompat.abi.model.CType.Member;
import org.slurmcompat.matrix.rules.Finding;
import org.slurmcompat.matrix.rules.Severity;

/**
 * Walks the old and the new types side by side. A changed struct is reported once, with the
 * shortest way to it from an exported symbol, and does not count against everything that points to
 * it.
 */
final class TypeDiff {
  private static final int MAX_NESTING = 200;

  /** The C library's own tags, for baselines that do not say where a header lay. */
  private static final Pattern RESERVED =
      Pattern.compile("(__(pthread|sigset|jmp_buf|atomic_wide|mbstate)|_IO_|pthread_).*");

  /** One step of the way from a symbol to a type; {@code hidden} once it has passed a handle. */
  private record Step(String name, @Nullable Step from, boolean hidden) {}

  private record Pair(int was, int now, boolean byPointer, boolean hidden) {}

  private record Visit(Pair pair, Step step, boolean foreign) {}

  private final Abi old;
  private final Abi current;
  private final Set<String> headers;
  private final Map<Pair, Boolean> matches = new HashMap<>();
  private final Set<Pair> queued = new HashSet<>();
  private final Deque<Visit> pending = new ArrayDeque<>();

  TypeDiff(Abi old, Abi current, Set<String> headers) {
    this.old = old;
    this.current = current;
    this.headers = headers;
  }

  /** Whether a symbol's type is the same to a binary. Structs on the way are judged later. */
  boolean match(int was, int now, String symbol) {
    return match(was, now, new Step(symbol, null, false), false, 0);
  }

  /** The findings for every struct, union and enum that {@link #match} has come across. */
  List<Finding> changedTypes() {
    Map<String, Finding> findings = new LinkedHashMap<>();
    while (!pending.isEmpty()) {
      Visit visit = pending.remove();
      Step step = visit.step();
      CType was = old.types().get(visit.pair().was());
      CType now = current.types().get(visit.pair().now());
      Changes changes =
          was.kind() == Kind.ENUM
              ? Changes.ofEnum(was, now)
              : Changes.ofFields(was, now, (a, b) -> fieldChange(a, b, step));
      if (!changes.isEmpty()) {
        // An unchanged name can be met both behind a handle and in the open; the worse counts.
        Finding finding = changes.finding(step.name(), was.kind(), step.hidden());
        findings.merge(
            step.name(),
            (visit.foreign() ? ofAnotherLibrary(finding, step, was, now) : finding)
                .withChain(chain(step)),
            (first, second) -> second.severity().compareTo(first.severity()) < 0 ? second : first);
      }
    }
    return List.copyOf(findings.values());
  }

  /** Says how two types that do not match differ. */
  String describe(int was, int now) {
    String before = old.spell(was);
    String after = current.spell(now);
    if (!before.equals(after)) {
      return "was " + before + ", is " + after;
    }
    // The spelling hides the change in a typedef: find it, and spell out what it stands for.
    CType a = old.types().get(was);
    CType b = current.types().get(now);
    if (a.kind() == Kind.TYPEDEF && b.kind() == Kind.TYPEDEF) {
      return a.name() + " " + describe(a.target(), b.target());
    }
    Step nowhere = new Step("", null, true);
    if (a.isFunction() && a.members().size() == b.members().size()) {
      for (int i = 0; i < a.members().size(); i++) {
        int first = a.members().get(i).type();
        int second = b.members().get(i).type();
        if (!match(first, second, nowhere, false, 0)) {
          return "parameter " + (i + 1) + ": " + describe(first, second);
        }
      }
    }
    return a.target() != CType.VOID && b.target() != CType.VOID
        ? describe(a.target(), b.target())
        : "%s changed from %d to %d bytes or in sign".formatted(before, a.size(), b.size());
  }

  private @Nullable String fieldChange(Member was, Member now, Step owner) {
    Step field = new Step("." + was.name(), owner, owner.hidden());
    return match(was.type(), now.type(), field, false, 0) ? null : describe(was.type(), now.type());
  }

  private boolean match(int was, int now, Step from, boolean byPointer, int depth) {
    if (depth > MAX_NESTING) {
      throw new IllegalArgumentException(
          old.name() + " has a type that nests deeper than the limit of " + MAX_NESTING);
    }
    Pair pair = new Pair(was, now, byPointer, from.hidden());
    Boolean known = matches.get(pair);
    if (known == null) {
      known = matchAnew(was, now, from, byPointer, depth + 1);
      matches.put(pair, known);
    }
    return known;
  }

  private boolean matchAnew(int was, int now, Step from, boolean byPointer, int depth) {
    CType a = old.types().get(old.underlying(was));
    CType b = current.types().get(current.underlying(now));
    if (a.kind() != b.kind()) {
      boolean untypedPointer = byPointer && (a.kind() == Kind.VOID || b.kind() == Kind.VOID);
      boolean enumAndInteger =
          (isEnumAndInteger(a, b) || isEnumAndInteger(b, a)) && a.size() == b.size();
      return untypedPointer || enumAndInteger;
    }
    return switch (a.kind()) {
      case POINTER -> match(a.target(), b.target(), from, true, depth);
      case ARRAY ->
          match(a.target(), b.target(), from, false, depth)
              && Math.max(a.size(), 0) == Math.max(b.size(), 0);
      case FUNCTION, VARIADIC_FUNCTION -> matchCall(a, b, from, depth);
      case STRUCT, UNION, ENUM -> matchTagged(was, now, from, byPointer);
      default -> a.size() == b.size();
    };
  }

  /** Goes on past a mismatch, since the other parameters may lead to changed structs. */
  private boolean matchCall(CType a, CType b, Step from, int depth) {
    boolean same = match(a.target(), b.target(), from, false, depth);
    for (int i = 0; i < Math.min(a.members().size(), b.members().size()); i++) {
      same &= match(a.members().get(i).type(), b.members().get(i).type(), from, false, depth);
    }
    return same && a.members().size() == b.members().size();
  }

  private boolean matchTagged(int was, int now, Step from, boolean byPointer) {
    CType a = old.types().get(old.underlying(was));
    CType b = current.types().get(current.underlying(now));
    List<String> oldNames = names(old, was);
    List<String> newNames = names(current, now);
    boolean related = oldNames.isEmpty() || newNames.stream().anyMatch(oldNames::contains);
    if (a.size() == CType.UNKNOWN_SIZE || b.size() == CType.UNKNOWN_SIZE) {
      return related;
    }
    if (!related && !sameShape(a, b)) {
      return false;
    }
    boolean foreign = isForeign(a, oldNames) || isForeign(b, newNames);
    if (foreign && !byPointer && a.size() != b.size()) {
      return false;
    }
    boolean handle = a.opaque() || (!headers.isEmpty() && !isPublic(a));
    boolean hidden = from.hidden() || foreign || (byPointer && handle && a.kind() != Kind.ENUM);
    Pair pair = new Pair(old.underlying(was), current.underlying(now), false, hidden);
    if (queued.add(pair)) {
      String name = oldNames.isEmpty() ? "type of " + path(from) : oldNames.get(0);
      pending.add(new Visit(pair, new Step(name, from, hidden), foreign));
    }
    return true;
  }

  private boolean isForeign(CType type, List<String> names) {
    return !isPublic(type)
        && (type.file().endsWith(".h>")
            || names.stream()
                .anyMatch(name -> RESERVED.matcher(name.replaceFirst("^\\w+ ", "")).matches()));
  }

  private boolean isPublic(CType type) {
    return headers.contains(type.file().replaceAll("^<|>$", ""));
  }

  /**
   * Another size can still matter to a user that allocates it, such as after a change of time_t.
   */
  private static Finding ofAnotherLibrary(Finding finding, Step step, CType was, CType now) {
    boolean exposed = step.from() == null || !step.from().hidden();
    Severity severity = exposed && was.size() != now.size() ? Severity.WARNING : Severity.NOTE;
    return AbiRules.FOREIGN_TYPE.finding(severity, finding.subject(), finding.message());
  }

  /** A type's tag, then its typedef names from the inside out. */
  private static List<String> names(Abi abi, int type) {
    List<String> names = new ArrayList<>();
    int bare = abi.underlying(type);
    for (int id = type; id != bare; id = abi.types().get(id).target()) {
      if (abi.types().get(id).kind() == Kind.TYPEDEF) {
        names.add(0, abi.types().get(id).name());
      }
    }
    if (!abi.types().get(bare).name().isEmpty()) {
      names.add(0, abi.spell(bare));
    }
    return names;
  }

  private static boolean sameShape(CType a, CType b) {
    return a.size() == b.size()
        && a.members().size() == b.members().size()
        && IntStream.range(0, a.members().size())
            .allMatch(i -> a.members().get(i).value() == b.members().get(i).value());
  }

  private static boolean isEnumAndInteger(CType a, CType b) {
    return a.kind() == Kind.ENUM && (b.kind() == Kind.SIGNED || b.kind() == Kind.UNSIGNED);
  }

  private static String path(Step step) {
    Step owner = step.from();
    return owner != null && step.name().startsWith(".") ? owner.name() + step.name() : step.name();
  }

  private static List<String> chain(Step last) {
    Deque<String> chain = new ArrayDeque<>();
    for (Step step = last; step != null; step = step.from()) {
      chain.push(path(step));
      if (step.name().startsWith(".") && step.from() != null) {
        step = step.from();
      }
    }
    return List.copyOf(chain);
  }
}
