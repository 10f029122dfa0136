"""submitit's batch script starts one task on each of two nodes with srun."""

import submitit
import work

executor = submitit.AutoExecutor(folder="logs", cluster="slurm")
executor.update_parameters(timeout_min=5, nodes=2, tasks_per_node=1)
first, second = executor.submit(work.sum_of_squares, work.count()).results()
assert first["host"] != second["host"] and first["sum"] == second["sum"], (first, second)
work.report(second, version=submitit.__version__)
