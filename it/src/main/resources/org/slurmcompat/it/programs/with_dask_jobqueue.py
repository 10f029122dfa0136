"""dask-jobqueue's batch script is one worker."""

import socket

import dask_jobqueue
import distributed
import work

scheduler = {"host": socket.gethostbyname(socket.gethostname()), "dashboard": False}
with dask_jobqueue.SLURMCluster(
    n_workers=1, cores=1, memory="2GB", walltime="00:05:00", scheduler_options=scheduler
) as cluster, distributed.Client(cluster) as client:
    facts = client.submit(work.sum_of_squares, work.count()).result()
work.report(facts, version=dask_jobqueue.__version__)
