"""slurm-drmaa submits a job through libslurm, and waits for its exit code."""

import os
import sys
from pathlib import Path

import drmaa
import work

with drmaa.Session() as session:
    template = session.createJobTemplate()
    template.remoteCommand = sys.executable
    template.args = ["work.py", str(work.count())]
    template.workingDirectory = os.getcwd()
    template.outputPath = ":" + os.path.abspath("facts")
    template.nativeSpecification = "--time=00:05:00 --mem=1000"
    ending = session.wait(session.runJob(template), drmaa.Session.TIMEOUT_WAIT_FOREVER)
    assert ending.hasExited and ending.exitStatus == 0, ending
    version = session.drmaaImplementation.split()[-1]
print(Path("facts").read_text())
work.report({}, version=version, libslurm=work.loaded_libslurm())
