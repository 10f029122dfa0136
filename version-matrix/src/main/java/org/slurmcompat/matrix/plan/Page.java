package org.slurmcompat.matrix.plan;

import java.util.List;

/** The parts that a printed plan is made of. All text is taken as text, never as markup. */
interface Page {
  void title(String text);

  void heading(String text);

  void subheading(String text);

  void paragraph(String text);

  void bullet(String text);

  void diff(List<String> lines);

  void step(int number, Plan.Step step);

  String text();
}
