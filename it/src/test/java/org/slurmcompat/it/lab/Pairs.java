package org.slurmcompat.it.lab;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.ArgumentsProvider;
import org.junit.jupiter.params.support.ParameterDeclarations;
import org.slurmcompat.matrix.ReleaseSpan;

/** The source behind {@link EachPair}. */
final class Pairs implements ArgumentsProvider {
  @Override
  public Stream<Arguments> provideArguments(
      ParameterDeclarations parameters, ExtensionContext context) {
    EachPair wanted = context.getRequiredTestMethod().getAnnotation(EachPair.class);
    String named = System.getProperty("pairs");
    List<Pair> pairs =
        Pattern.compile("\\s*,\\s*")
            .splitAsStream(named == null ? wanted.byDefault() : named)
            .map(Pairs::parse)
            .filter(pair -> fits(pair, wanted))
            .toList();
    if (pairs.isEmpty() && named == null) {
      throw new IllegalStateException("no default pair fits this test, so it would never run");
    }
    return pairs.stream().map(Arguments::of);
  }

  private static Pair parse(String text) {
    String[] ends = text.split(":", -1);
    if (ends.length != 2) {
      throw new IllegalArgumentException("'%s' is not CLIENT:CONTROLLER".formatted(text));
    }
    return new Pair(Installation.named(ends[0]), Installation.named(ends[1]));
  }

  private static boolean fits(Pair pair, EachPair wanted) {
    return (pair.isTranslated() || !wanted.translatedOnly())
        && (pair.client().suite() == Suite.TOOLS || !wanted.besideJava())
        && ReleaseSpan.parse(wanted.clients()).contains(pair.client().release())
        && ReleaseSpan.parse(wanted.controllers()).contains(pair.controller().release());
  }
}
