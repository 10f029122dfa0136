package org.slurmcompat.codecs.meaning;

import org.slurmcompat.codecs.layout.Direction;
import org.slurmcompat.codecs.layout.Layouts;
import org.slurmcompat.codecs.layout.RecordLayout;
import org.slurmcompat.codecs.plan.Plan;
import org.slurmcompat.codecs.value.Decoder;
import org.slurmcompat.codecs.value.Encoder;
import org.slurmcompat.codecs.value.Sink;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** Sends one record of the shipped layouts from one release to another. */
final class RecordCrossing {
  private RecordCrossing() {}

  /** The launch of an ordinary step. */
  static Struct newLaunch() {
    return new Struct()
        .set("task_dist", 1)
        .set("het_job_id", Translation.NO_VAL)
        .set("het_node_count", Translation.NO_VAL)
        .set("het_task_count", Translation.NO_VAL)
        .set("het_offset", Translation.NO_VAL);
  }

  static Struct request(String record, String client, String controller, Struct fields) {
    return cross(
        record, Direction.request(Release.parse(client), Release.parse(controller)), fields);
  }

  static Struct reply(String record, String controller, String client, Struct fields) {
    return cross(record, Direction.reply(Release.parse(controller), Release.parse(client)), fields);
  }

  private static Struct cross(String record, Direction direction, Struct fields) {
    return cross(record, direction, fields, new Sender(1001, 1001));
  }

  static Struct cross(String record, Direction direction, Struct fields, Sender sender) {
    Layouts layouts = Layouts.shipped();
    RecordLayout source = layouts.record(record, direction.from());
    RecordLayout target = layouts.record(record, direction.to());
    Sink translated =
        Plan.of(layouts, source, target, direction)
            .translate(Encoder.encode(source, fields), sender);
    return Decoder.decode(target, translated.toByteArray());
  }
}
