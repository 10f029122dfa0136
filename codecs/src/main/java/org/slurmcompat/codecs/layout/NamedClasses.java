package org.slurmcompat.codecs.layout;

/** Creates the classes that layout files name. */
public final class NamedClasses {
  private NamedClasses() {}

  /** A new instance of the class of this name in the package of {@code kind}. */
  public static <T> T create(Class<T> kind, String name) {
    try {
      return Class.forName(kind.getPackageName() + "." + name)
          .asSubclass(kind)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LayoutError("there is no %s named %s".formatted(kind.getSimpleName(), name));
    }
  }
}
