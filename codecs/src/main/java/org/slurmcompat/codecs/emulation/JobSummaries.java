package org.slurmcompat.codecs.emulation;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.RecordLayout;
import org.slurmcompat.codecs.meaning.Sender;
import org.slurmcompat.codecs.plan.Plan;
import org.slurmcompat.codecs.value.Decoder;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.matrix.Release;

/** Reads a job listing down to the few fields that {@link ListedJob} and its users need. */
final class JobSummaries {
  static final String LISTING = "RESPONSE_JOB_INFO";

  private static final Map<Release, Plan> PLANS = new ConcurrentHashMap<>();

  /** No field of a summary depends on who asked. */
  private static final Sender ANYONE = new Sender(0, 0);

  private JobSummaries() {}

  static Message read(String type, Release release, byte[] body) {
    if (!type.equals(LISTING)) {
      return Message.decode(type, release, body);
    }
    Layouts layouts = Layouts.shipped();
    RecordLayout summaries = layouts.record("JobSummaries", release);
    Plan plan =
        PLANS.computeIfAbsent(
            release,
            unused ->
                Plan.of(
                    layouts,
                    layouts.body(type, release),
                    summaries,
                    Direction.reply(release, release)));
    return new Message(type, Decoder.decode(summaries, plan.translate(body, ANYONE).toByteArray()));
  }
}
