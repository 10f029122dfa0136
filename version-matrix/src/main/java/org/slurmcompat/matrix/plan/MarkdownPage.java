package org.slurmcompat.matrix.plan;

import java.util.List;
import java.util.function.UnaryOperator;

/** A plan for a ticket or a wiki. */
final class MarkdownPage implements Page {
  private final StringBuilder text = new StringBuilder();
  private final UnaryOperator<String> visible;

  MarkdownPage(UnaryOperator<String> visible) {
    this.visible = visible;
  }

  @Override
  public void title(String title) {
    block("# " + escaped(title));
  }

  @Override
  public void heading(String heading) {
    block("## " + escaped(heading));
  }

  @Override
  public void subheading(String heading) {
    block("### " + escaped(heading));
  }

  @Override
  public void paragraph(String paragraph) {
    block(escaped(paragraph));
  }

  @Override
  public void bullet(String item) {
    text.append("- ").append(escaped(item)).append('\n');
  }

  @Override
  public void diff(List<String> lines) {
    code("", "diff", lines);
  }

  @Override
  public void step(int number, Plan.Step step) {
    String marker = number + ". ";
    String indent = " ".repeat(marker.length());
    block(marker + escaped(step.text()));
    if (!step.commands().isEmpty()) {
      code(indent, "sh", step.commands());
    }
    if (step.irreversible() != null) {
      block(indent + "**Cannot be undone:** " + escaped(step.irreversible()));
    }
  }

  @Override
  public String text() {
    return text.toString().stripTrailing() + "\n";
  }

  private void code(String indent, String language, List<String> lines) {
    String fence = "```";
    String all = String.join("\n", lines);
    while (all.contains(fence)) {
      fence += fence;
    }
    StringBuilder code = new StringBuilder(indent + fence + language + "\n");
    lines.forEach(
        line -> code.append(indent).append(visible.apply(line.replace('\t', ' '))).append('\n'));
    block(code + indent + fence);
  }

  private void block(String block) {
    boolean apart = text.isEmpty() || text.lastIndexOf("\n\n") == text.length() - 2;
    text.append(apart ? "" : "\n").append(block).append("\n\n");
  }

  private String escaped(String words) {
    return visible.apply(words).replaceAll("[\\\\`*_\\[\\]<>|#~&$@]", "\\\\$0");
  }
}
