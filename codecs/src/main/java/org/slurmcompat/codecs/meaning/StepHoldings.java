package org.slurmcompat.codecs.meaning;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slurmcompat.codecs.value.Struct;
import org.slurmcompat.matrix.Release;

/**
 * What the running steps of a job hold, as a controller up to 20.02 reckons it: what each asked
 * for, and not the whole of its nodes. Only the job's totals are known, and not each node's.
 *
 * @param job as the controller lists it
 * @param running its steps, without those that hold nothing, such as the batch script
 */
public record StepHoldings(Struct job, List<Struct> running, Release controller) {
  private static final long PER_CPU = Long.MIN_VALUE;
  private static final long RUNNING = 1;
  private static final long BASE_STATE = 0xff;
  private static final long FIRST_SPECIAL_STEP = 0xfffffff0L;
  private static final Pattern AMOUNT = Pattern.compile("(\\d+(?:\\.\\d+)?)([MGTP]?)");

  public static StepHoldings of(Struct job, List<Struct> steps, Release controller) {
    return new StepHoldings(
        job,
        steps.stream()
            .filter(step -> (step.number("state") & BASE_STATE) == RUNNING)
            .filter(step -> step.number("step_id") < FIRST_SPECIAL_STEP)
            .toList(),
        controller);
  }

  static long megabytes(long memory) {
    return memory & ~PER_CPU;
  }

  static boolean isPerCpu(long memory) {
    return (memory & PER_CPU) != 0;
  }

  /** The megabytes that a wish for memory means on a node with so many CPUs. */
  static long onNode(long memory, long cpus) {
    return megabytes(memory) * (isPerCpu(memory) ? cpus : 1);
  }

  /** Whether the job has the memory and the GRES left that this step request asks for. */
  public boolean leaveRoomFor(Struct step) {
    long memory = step.number("pn_min_memory");
    long wanted = megabytes(memory) * step.number(isPerCpu(memory) ? "cpu_count" : "min_nodes");
    long held = running.stream().mapToLong(this::memoryOf).sum();
    return (wanted == 0 || held + wanted <= totals(job).getOrDefault("mem", Long.MAX_VALUE))
        && totals(job).entrySet().stream()
            .filter(total -> total.getKey().matches("gres/[^:]+"))
            .allMatch(total -> hasRoom(step, total.getKey(), total.getValue()));
  }

  /** A listing does not tell the {@code -c} of such a step, so each task counts as one CPU. */
  private long memoryOf(Struct step) {
    long listed = totals(step).getOrDefault("mem", 0L);
    long ofJob = job.number("pn_min_memory");
    return isPerCpu(ofJob) ? Math.min(listed, onNode(ofJob, step.number("num_tasks"))) : listed;
  }

  /** A step that names no GRES asks for all of its job's. */
  private boolean hasRoom(Struct step, String gres, long total) {
    List<TresCount> named = TresCount.parse(step.text("tres_per_node"), controller);
    long perNode =
        named.stream()
            .filter(item -> gres.equals("gres/" + item.resource()))
            .mapToLong(TresCount::number)
            .sum();
    boolean inherits =
        Stream.of("tres_per_step", "tres_per_node", "tres_per_socket", "tres_per_task")
            .flatMap(list -> TresCount.parse(step.text(list), controller).stream())
            .allMatch(TresCount::isCpu);
    long wanted = step.number("min_nodes") * (inherits ? total / job.number("num_nodes") : perNode);
    long held = running.stream().mapToLong(each -> totals(each).getOrDefault(gres, 0L)).sum();
    return wanted == 0 || held + wanted <= total;
  }

  /** Reads a list such as {@code cpu=4,mem=1.50G,gres/gpu=1}, with memory in megabytes. */
  private static Map<String, Long> totals(Struct listed) {
    Map<String, Long> totals = new HashMap<>();
    for (String item : String.valueOf(listed.text("tres_alloc_str")).split(",", -1)) {
      int equals = item.indexOf('=');
      Matcher amount = AMOUNT.matcher(item.substring(equals + 1));
      if (equals > 0 && amount.matches()) {
        double unit = Math.pow(1024, "MGTP".indexOf(amount.group(2)));
        totals.put(
            item.substring(0, equals), Math.round(Double.parseDouble(amount.group(1)) * unit));
      }
    }
    return totals;
  }
}
