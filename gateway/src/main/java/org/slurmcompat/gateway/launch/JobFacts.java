package org.slurmcompat.gateway.launch;

import static org.slurmcompat.codecs.layout.Unset.NO_VAL;
import static org.slurmcompat.codecs.meaning.ShowFlags.SHOW_ALL;
import static org.slurmcompat.codecs.meaning.ShowFlags.SHOW_DETAIL;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.slurmcompat.codecs.meaning.StepHoldings;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.gateway.pipeline.Interpreter;

/** Asks the controller, in its own release, about the job in which a step is to run. */
final class JobFacts {

  private final Interpreter controller;
  private final long id;

  /** Several rules may need the same answer. */
  private final Map<Message, CompletableFuture<Struct>> answers = new ConcurrentHashMap<>();

  private JobFacts(Interpreter controller, long id) {
    this.controller = controller;
    this.id = id;
  }

  static JobFacts of(Struct step, Interpreter controller) {
    return new JobFacts(controller.untranslated(), step.number("job_id"));
  }

  /** Each of these is empty if the controller answers with an error. */
  CompletableFuture<Optional<Struct>> allocation() {
    return ask("REQUEST_JOB_ALLOCATION_INFO", new Struct().set("job_id", id))
        .thenApply(reply -> Optional.of(reply).filter(body -> body.has("node_list")));
  }

  CompletableFuture<Optional<Struct>> job() {
    return job(SHOW_ALL);
  }

  CompletableFuture<Optional<Struct>> jobInDetail() {
    return job(SHOW_ALL | SHOW_DETAIL);
  }

  private CompletableFuture<Optional<Struct>> job(long shown) {
    return ask("REQUEST_JOB_INFO_SINGLE", new Struct().set("job_id", id), shown)
        .thenApply(
            reply ->
                reply.structs("jobs").stream()
                    .filter(job -> job.number("job_id") == id)
                    .findFirst());
  }

  CompletableFuture<Optional<Struct>> node(String name) {
    return ask("REQUEST_NODE_INFO_SINGLE", new Struct().set("node_name", name))
        .thenApply(reply -> reply.structs("nodes").stream().findFirst());
  }

  CompletableFuture<Optional<StepHoldings>> holdings() {
    Struct everyStep = new Struct().set("job_id", id).set("step_id", NO_VAL).set("last_update", 0);
    return ask("REQUEST_JOB_STEP_INFO", everyStep)
        .thenCombine(
            job(),
            (reply, job) ->
                job.map(each -> StepHoldings.of(each, stepsIn(reply), controller.client())));
  }

  /** The listing of an array's first task has the steps of the others too. */
  private List<Struct> stepsIn(Struct reply) {
    return reply.structs("steps").stream().filter(step -> step.number("job_id") == id).toList();
  }

  private CompletableFuture<Struct> ask(String type, Struct question) {
    return ask(type, question, SHOW_ALL);
  }

  private CompletableFuture<Struct> ask(String type, Struct question, long shown) {
    return answers.computeIfAbsent(
        new Message(type, question.set("show_flags", shown)),
        asked -> controller.ask(asked).thenApply(Message::body));
  }
}
