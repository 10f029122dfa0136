"""What every program runs as its job, and how it reports: one KEY=VALUE on each line."""

import ctypes
import os
import socket
import subprocess
import sys


def squeue(*arguments):
    return subprocess.check_output(["squeue", *arguments], text=True).strip()


def sum_of_squares(count):
    """Computes, and asks the cluster about its own job with the commands that it finds."""
    job = os.environ["SLURM_JOB_ID"]
    return {
        "sum": sum(number * number for number in range(1, count + 1)),
        "job": job,
        "host": socket.gethostname(),
        "client": squeue("--version").split()[-1],
        "state": squeue("--noheader", "--jobs", job, "--format=%T"),
    }


def loaded_libslurm():
    """The API number of the libslurm in this process, which is that of its soname."""
    with open("/proc/self/maps") as maps:
        path = next(line.split()[-1] for line in maps if "/libslurm" in line)
    return ctypes.CDLL(path).slurm_api_version() >> 16


def report(facts, **more):
    for key, value in {**facts, **more}.items():
        print(f"{key}={value}", flush=True)


def count():
    return int(sys.argv[1])


if __name__ == "__main__":
    report(sum_of_squares(count()))
