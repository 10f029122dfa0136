# One batch job, in which first the node's srun launches a step, and then the client's.
. "$(dirname "$0")/common.sh"

cat >report <<'TASK'
echo "$SLURMD_NODENAME task $SLURM_PROCID/$SLURM_NTASKS cpus $SLURM_CPUS_PER_TASK gpus $CUDA_VISIBLE_DEVICES"
TASK
cat >job <<JOB
#!/bin/bash
/opt/cluster/bin/srun sh report | sort >by-node
export -p | grep ' SLURM' >exported
mv exported environment
until [ -e done ]; do sleep 0.1; done
JOB
id=$(sbatch --parsable -N2 -n2 -c4 --gres=gpu:t4:1 job)
await test -e environment

say "the node's srun"
cat by-node

say "the client's srun"
(conf=$SLURM_CONF && . ./environment && SLURM_CONF=$conf srun sh report | sort)
touch done

# Until this job is gone, the next would get other GPUs.
is_gone() { [[ -z $(squeue -h -j "$id") ]]; }
await is_gone
