package org.slurmcompat.it.lab;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ArgumentsSource;

/**
 * Runs a test method once for each {@link Pair}: those of the property {@code pairs}, such as
 * {@code -Dpairs=26.05:19.05,20.02:19.05}, or else the six of Debian's three releases.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest(name = "{0}", allowZeroInvocations = true)
@ArgumentsSource(Pairs.class)
public @interface EachPair {
  /** Leaves out pairs whose bytes the gateway passes through. */
  boolean translatedOnly() default false;

  /** Leaves out clients that do not run in the image that has Java: Debian's 20.11 and 24.11. */
  boolean besideJava() default false;

  /** The span of client releases that the test holds for, such as {@code 23.02..}. */
  String clients() default "..";

  /** The same for the cluster's release. */
  String controllers() default "..";

  /**
   * For a costly test: fewer pairs, as {@code CLIENT:CONTROLLER,...}, unless the run names some.
   */
  String byDefault() default
      "22.05:20.11,24.11:20.11,20.11:22.05,24.11:22.05,20.11:24.11,22.05:24.11";
}
