"""Snakemake's Slurm executor submits a rule, and the job runs it with srun."""

import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import work

Path("Snakefile").write_text(f"""
rule squares:
    output: "facts"
    resources: mem_mb=2000, runtime=5, slurm_account="physics", slurm_partition="main"
    shell: "python work.py {work.count()} >{{output}}"
""")
options = "--executor slurm --jobs 1 --slurm-init-seconds-before-status-checks 5"
subprocess.run([sys.executable, "-m", "snakemake", *options.split()], check=True, stdout=sys.stderr)
print(Path("facts").read_text())
plugin = version("snakemake-executor-plugin-slurm")
work.report({}, version=f"{version('snakemake')} with executor {plugin}")
