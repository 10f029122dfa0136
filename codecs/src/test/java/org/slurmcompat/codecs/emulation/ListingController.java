package org.slurmcompat.codecs.emulation;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slurmcompat.codecs.value.Message;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/** Lists the jobs it was given, and notes what it is asked to signal or update. */
final class ListingController extends StandIn {
  static final long NO_VAL = 0xfffffffeL;
  static final long PENDING = 0;
  static final long RUNNING = 1;
  static final long COMPLETE = 3;

  private static final Release CLIENT = Release.V26_05;

  final List<String> asked = new ArrayList<>();
  final List<Struct> signals = new ArrayList<>();
  final List<Struct> updates = new ArrayList<>();

  /** The return codes to give in place of the next replies to a type of request. */
  final Map<String, Deque<Long>> codes = new HashMap<>();

  private final List<Struct> jobs;

  ListingController(Struct... jobs) {
    super(CLIENT, "22.05.8", 1001);
    this.jobs = List.of(jobs);
  }

  static Struct job(long id, long state) {
    return new Struct().set("job_id", id).set("job_state", state).set("array_task_id", NO_VAL);
  }

  static Struct task(long id, long state, long array, long task) {
    return job(id, state).set("array_job_id", array).set("array_task_id", task);
  }

  static Struct waitingTasks(long array, String mask) {
    return job(array, PENDING).set("array_job_id", array).set("array_task_str", mask);
  }

  static Struct component(long leader, long offset) {
    return job(leader + offset, RUNNING).set("het_job_id", leader).set("het_job_offset", offset);
  }

  ListingController answering(String type, Long... returnCodes) {
    codes.put(type, new ArrayDeque<>(List.of(returnCodes)));
    return this;
  }

  /** Runs an emulation with every message passing through its bytes. */
  Message run(Emulation emulation, String type, Struct request) {
    return viaBytes(emulation.answer(viaBytes(new Message(type, request)).body(), this));
  }

  List<String> signalled() {
    return signals.stream().map(signal -> signal.text("job_id_str")).toList();
  }

  @Override
  public Message ask(Message request) {
    asked.add(request.type());
    if (request.type().equals("REQUEST_UPDATE_JOB")) {
      updates.add(viaBytes(request).body());
      return viaBytes(new Message("RESPONSE_SLURM_RC", new Struct()));
    }
    boolean isSignal = request.type().equals("REQUEST_KILL_JOB");
    if (isSignal) {
      signals.add(viaBytes(request).body());
    }
    Long code = codes.getOrDefault(request.type(), new ArrayDeque<>()).poll();
    return viaBytes(
        isSignal || code != null
            ? new Message("RESPONSE_SLURM_RC", new Struct().set("return_code", code))
            : new Message("RESPONSE_JOB_INFO", new Struct().set("jobs", jobs)));
  }

  private static Message viaBytes(Message message) {
    return Message.decode(message.type(), CLIENT, message.encode(CLIENT));
  }
}
