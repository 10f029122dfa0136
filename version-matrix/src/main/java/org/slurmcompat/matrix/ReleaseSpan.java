package org.slurmcompat.matrix;

/** Consecutive releases, both ends included. */
public record ReleaseSpan(Release first, Release last) {
  public static final ReleaseSpan ALL = new ReleaseSpan(Release.oldest(), Release.newest());

  public ReleaseSpan {
    if (last.isBefore(first)) {
      throw new IllegalArgumentException(
          "the span %s..%s ends before it starts".formatted(first, last));
    }
  }

  /** Reads {@code 22.05}, {@code ..22.05}, {@code 22.05..} or {@code 20.11..22.05}. */
  public static ReleaseSpan parse(String text) {
    int dots = text.indexOf("..");
    if (dots < 0) {
      return new ReleaseSpan(Release.parse(text), Release.parse(text));
    }
    String first = text.substring(0, dots);
    String last = text.substring(dots + 2);
    return new ReleaseSpan(
        first.isEmpty() ? ALL.first : Release.parse(first),
        last.isEmpty() ? ALL.last : Release.parse(last));
  }

  public boolean contains(Release release) {
    return release.isAtLeast(first) && last.isAtLeast(release);
  }

  @Override
  public String toString() {
    return first == last ? first.toString() : first + ".." + last;
  }
}
