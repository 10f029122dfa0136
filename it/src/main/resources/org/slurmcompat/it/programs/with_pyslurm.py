"""PySlurm submits a job through libslurm, watches it, and reads it back from slurmdbd."""

import os
import sys
import time
from pathlib import Path

import pyslurm
import work

job = pyslurm.JobSubmitDescription(
    script=f"#!/bin/sh\n{sys.executable} work.py {work.count()}\n",
    standard_output=os.path.abspath("facts"),
    time_limit=5,
    # Under conda's Python, PySlurm sees an empty environment, and no controller takes such a job.
    environment=dict(os.environ),
    memory_per_node="1G",
).submit()
while (state := pyslurm.Job.load(job).state) in ("PENDING", "RUNNING", "COMPLETING"):
    time.sleep(0.5)
assert state == "COMPLETED", state
assert sorted(pyslurm.Nodes.load().keys()) == ["n1", "n2"]
# The controller tells slurmdbd a few seconds later.
this_job = pyslurm.db.JobFilter(ids=[job])
while [stored.state for stored in pyslurm.db.Jobs.load(this_job).values()] != [state]:
    time.sleep(0.5)
print(Path("facts").read_text())
work.report({}, version=pyslurm.__version__, libslurm=work.loaded_libslurm())
