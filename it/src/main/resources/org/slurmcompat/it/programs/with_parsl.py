"""Parsl's batch script starts a pool of workers on each of two nodes with srun."""

import socket

import parsl
import work
from parsl.executors import HighThroughputExecutor
from parsl.launchers import SrunLauncher
from parsl.providers import SlurmProvider

provider = SlurmProvider(nodes_per_block=2, launcher=SrunLauncher(), walltime="00:05:00")
executor = HighThroughputExecutor(
    address=socket.gethostbyname(socket.gethostname()), max_workers_per_node=1, provider=provider
)
with parsl.load(parsl.Config(executors=[executor])):
    facts = parsl.python_app(work.sum_of_squares)(work.count()).result()
work.report(facts, version=parsl.__version__)
