package org.slurmcompat.matrix.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** A plan for the terminal. Commands and diffs are never wrapped, so that they can be copied. */
final class TextPage implements Page {
  private static final int WIDTH = 100;

  private final StringBuilder text = new StringBuilder();
  private final UnaryOperator<String> visible;

  TextPage(UnaryOperator<String> visible) {
    this.visible = visible;
  }

  @Override
  public void title(String title) {
    line(title);
  }

  @Override
  public void heading(String heading) {
    line("");
    line(heading);
    line("=".repeat(heading.length()));
  }

  @Override
  public void subheading(String heading) {
    line("");
    line(heading);
  }

  @Override
  public void paragraph(String paragraph) {
    wrap("  ", paragraph);
  }

  @Override
  public void bullet(String item) {
    wrap("  - ", item);
  }

  @Override
  public void diff(List<String> lines) {
    line("");
    lines.forEach(each -> line("    " + each));
  }

  @Override
  public void step(int number, Plan.Step step) {
    wrap("%4d. ".formatted(number), step.text());
    step.commands().forEach(command -> line("        " + command));
    if (step.irreversible() != null) {
      wrap("      ", "CANNOT BE UNDONE: " + step.irreversible());
    }
  }

  @Override
  public String text() {
    return text.toString();
  }

  private void wrap(String start, String words) {
    StringBuilder line = new StringBuilder(start);
    for (String word : words.split(" ", -1)) {
      if (line.length() > start.length() && line.length() + word.length() > WIDTH) {
        line(line.toString());
        line = new StringBuilder(" ".repeat(start.length()));
      }
      line.append(word).append(' ');
    }
    line(line.toString());
  }

  private void line(String line) {
    text.append(visible.apply(line.replace('\t', ' ')).stripTrailing()).append('\n');
  }
}
