package org.slurmcompat.gateway.callbacks;

import java.util.function.Consumer;
import org.slurmcompat.codecs.meaning.AllocationVariables;
import org.slurmcompat.codecs.meaning.CompletedStep;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.gateway.ledger.Note;
import org.slurmcompat.gateway.pipeline.Party;
import org.slurmcompat.gateway.site.Selection;
import org.slurmcompat.matrix.Release;

/** Adds to the controller's word on an allocation or a step what only its request can tell. */
final class Completion {
  private Completion() {}

  /** For messages in the command's release. */
  static void apply(Message message, Party party, Note note, Release cluster) {
    if (note.kind() == Note.Kind.STEP && !note.work().equals(Note.Work.UNANSWERED)) {
      Consumer<Message> naming = CompletedStep.naming();
      naming.accept(new Message("RESPONSE_JOB_STEP_CREATE", note.work().fields()));
      naming.accept(message);
    }
    if (note.kind() == Note.Kind.ALLOCATION
        && message.components().stream().anyMatch(job -> job.has("node_list"))) {
      new AllocationVariables(
              note.decodeRequest().orElseThrow(),
              party.release(),
              cluster,
              Selection.of(party.site().config()).packsNodes())
          .addTo(message);
    }
  }
}
