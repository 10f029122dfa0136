package org.slurmcompat.it.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.Main;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.slurmcompat.codecs.auth.BodyHash;
import org.slurmcompat.codecs.auth.PayloadKind;
import org.slurmcompat.codecs.frame.Header;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.codecs.munge.Credential;
import org.slurmcompat.codecs.munge.InvalidCredential;
import org.slurmcompat.codecs.munge.Munge;
import org.slurmcompat.codecs.munge.MungeKey;
import org.slurmcompat.codecs.munge.Suite;
import org.slurmcompat.codecs.plan.Plan;
import org.slurmcompat.codecs.plan.Plans;
import org.slurmcompat.codecs.recording.RecordedFrame;
import org.slurmcompat.codecs.recording.Recording;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Sink;
import org.slurmcompat.it.lab.Lab;
import org.slurmcompat.matrix.Release;

/** JMH: plans beside a plain copy, and credentials. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(value = 1, jvmArgs = "-XX:+UseSerialGC")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class CodecsBenchmark {
  private static final String LISTING = "RESPONSE_JOB_INFO";
  private static final String SUBMISSION = "REQUEST_SUBMIT_BATCH_JOB";
  private static final int JOBS = 20_000;
  private static final Sender SENDER = new Sender(1001, 1001);

  private final byte[] listing = listing();
  private final byte[] submission = recorded(Release.V24_11, "submit", SUBMISSION);
  private final Plan listingPlan =
      Plans.of(LISTING, Direction.reply(Release.V22_05, Release.V24_11));
  private final Plan submissionPlan =
      Plans.of(SUBMISSION, Direction.request(Release.V24_11, Release.V22_05));
  private final MungeKey key = MungeKey.of(new byte[32]);
  private final Credential claims =
      new Credential(0, 0, 300, 1001, 1001, Credential.ANY, Credential.ANY, "02".repeat(33));
  private final String credential = signCredential();

  public static void main(String[] arguments) throws IOException {
    Main.main(
        Stream.concat(
                Stream.of("-jvmArgsAppend", "-Dproject.root=" + Lab.root()), Stream.of(arguments))
            .toArray(String[]::new));
  }

  @Benchmark
  public byte[] copyListing() {
    return listing.clone();
  }

  @Benchmark
  public Sink translateListing() {
    return listingPlan.translate(listing, SENDER);
  }

  @Benchmark
  public byte[] hashListing() {
    BodyHash hash = new BodyHash(PayloadKind.K12, Header.of(Release.V22_05, 0, listing.length));
    hash.update(ByteBuffer.wrap(listing));
    return hash.finish();
  }

  @Benchmark
  public Sink translateSubmission() {
    return submissionPlan.translate(submission, SENDER);
  }

  @Benchmark
  public final String signCredential() {
    return Munge.encode(key, claims, Suite.DEFAULT);
  }

  @Benchmark
  public Munge.Decoded verifyCredential() throws InvalidCredential {
    return Munge.decode(key, credential);
  }

  private static byte[] listing() {
    Message one =
        Message.decode(LISTING, Release.V22_05, recorded(Release.V22_05, "list", LISTING));
    one.body()
        .set("job_count", JOBS)
        .set("jobs", Collections.nCopies(JOBS, one.body().list("jobs").get(0)));
    return one.encode(Release.V22_05);
  }

  private static byte[] recorded(Release release, String step, String type) {
    try {
      return Recording.read(
              Lab.root().resolve("fixtures/%s/first-job/%s.json".formatted(release, step)))
          .exchanges()
          .stream()
          .flatMap(exchange -> Stream.of(exchange.request(), requireNonNull(exchange.reply())))
          .map(RecordedFrame::frame)
          .filter(frame -> frame.header().type() == Layouts.shipped().messageNumber(type, release))
          .findFirst()
          .orElseThrow()
          .body();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
