package org.slurmcompat.codecs.plan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.slurmcompat.codecs.layout.Field;
import org.slurmcompat.codecs.layout.RecordLayout;

/** Compiles the translation of one record, matching its fields by name. */
final class RecordCompiler {
  private final Compilation compilation;
  private final RecordLayout source;
  private final RecordLayout target;
  private final Scanner scanner;
  private final Written written;
  private final Set<String> sourcesRead = new HashSet<>();
  private boolean isVerbatim;
  private boolean findsOwnEnd;

  private RecordCompiler(Compilation compilation, RecordLayout source, RecordLayout target) {
    this.compilation = compilation;
    this.source = source;
    this.target = target;
    this.scanner = new Scanner(source, compilation.slots());
    this.written = new Written(target, compilation.slots());
    this.isVerbatim = outline(source).equals(outline(target));
  }

  static Converter compile(Compilation compilation, RecordLayout source, RecordLayout target) {
    RecordCompiler compiler = new RecordCompiler(compilation, source, target);
    compilation.open().push(compiler.scanner);
    Converter converter = compiler.converter();
    compilation.open().pop();
    return converter;
  }

  private static List<?> outline(RecordLayout layout) {
    return layout.fields().stream().map(field -> List.of(field.name(), field.guards())).toList();
  }

  private Converter converter() {
    List<Step> writing = new ArrayList<>(written.reset());
    for (List<Field> block : blocksOf(target.fields())) {
      List<Step> steps = block.stream().flatMap(field -> write(field).stream()).toList();
      writing.addAll(block.get(0).guards().isEmpty() ? steps : List.of(guarded(block, steps)));
    }
    if (isVerbatim) {
      return new Converter.Verbatim(scanner);
    }
    List<Step> all = new ArrayList<>(checksOfLostFields());
    all.addAll(writing);
    return scanning(scanner, Step.merged(all), findsOwnEnd);
  }

  /** A listing's items are scanned once, as they are translated, and not beforehand as well. */
  private static Converter scanning(Scanner scanner, Step[] steps, boolean findsOwnEnd) {
    int endSlot = scanner.endSlot();
    return (run, position) -> {
      if (findsOwnEnd) {
        scanner.scanToLastField(run, position);
      } else {
        scanner.skip(run, position);
      }
      Step.runAll(steps, run);
      return run.slots[endSlot];
    };
  }

  /** Neighbouring fields under the same guards. */
  private static List<List<Field>> blocksOf(List<Field> fields) {
    List<List<Field>> blocks = new ArrayList<>();
    for (Field field : fields) {
      if (blocks.isEmpty()
          || !blocks.get(blocks.size() - 1).get(0).guards().equals(field.guards())) {
        blocks.add(new ArrayList<>());
      }
      blocks.get(blocks.size() - 1).add(field);
    }
    return blocks;
  }

  private List<Step> write(Field field) {
    FieldCompiler compiler =
        new FieldCompiler(compilation, source, target, scanner, written, field);
    List<Step> steps = new ArrayList<>(written.mark(field));
    steps.add(compiler.compile());
    sourcesRead.addAll(compiler.sourcesRead());
    isVerbatim &= compiler.isVerbatim();
    findsOwnEnd |= compiler.findsSourceEnd() && field.guards().isEmpty() && isLastOfSource(field);
    return steps;
  }

  private boolean isLastOfSource(Field field) {
    return source.fields().get(source.fields().size() - 1).name().equals(field.name());
  }

  /** A request may not lose a field to a guard of the target either. */
  private Step guarded(List<Field> block, List<Step> steps) {
    Predicate<Run> condition = written.condition(block.get(0).guards());
    Step[] whenTrue = Step.merged(steps);
    Step[] whenFalse =
        block.stream()
            .filter(field -> compilation.direction().isRequest() && source.has(field.name()))
            .map(field -> source.field(field.name()))
            .filter(field -> field.fallback() != null && !field.ignorable())
            .map(this::lossCheck)
            .toArray(Step[]::new);
    return run -> Step.runAll(condition.test(run) ? whenTrue : whenFalse, run);
  }

  private List<Step> checksOfLostFields() {
    List<Step> checks = new ArrayList<>();
    for (Field field : source.fields()) {
      if (sourcesRead.contains(field.name())
          || target.has(field.name())
          || !source.countedBy(field.name()).isEmpty()) {
        continue;
      }
      compilation.lose(field.label(), field.ignorable());
      if (compilation.direction().isRequest() && !field.ignorable()) {
        if (field.fallback() == null) {
          throw compilation.error(field, "can be lost, and has neither default nor ignorable");
        }
        checks.add(lossCheck(field));
      }
    }
    return checks;
  }

  private Step lossCheck(Field field) {
    return new LossCheck(compilation, source.name(), scanner.field(field.name()));
  }
}
