# What users do inside an allocation. Any client must print the same on one cluster.
. "$(dirname "$0")/common.sh"

if [[ -z $SLURM_JOB_ID ]]; then
  say queued
  salloc --hold -J "held$$" -N2 -n4 --gres=gpu:2 bash "$here/allocation.sh" 2>salloc.log &
  await grep -q 'Pending job' salloc.log
  scontrol release "$(squeue -h -n "held$$" -o %i)"
  wait $!
  echo "salloc ended with $?"
  exit
fi

say steps
echo "$SLURM_JOB_NODELIST $SLURM_NTASKS"
srun -N1 -n1 -wn2 --gres=gpu:1 sh -c 'echo $SLURMD_NODENAME step $SLURM_STEP_ID gpu $CUDA_VISIBLE_DEVICES'

say sbcast
seq 300000 >numbers
sbcast --force --size=512k --fanout=1 numbers "/tmp/numbers$SLURM_JOB_ID"
srun -N2 -n2 sh -c 'md5sum </tmp/numbers$SLURM_JOB_ID'

srun -N2 -n2 sh -c 'echo early $SLURM_PROCID; until [ -e go ]; do sleep 0.1; done; echo late $SLURM_PROCID' >output &
await has 2 early output

say sstat
sstat -n -P -o NTasks,Nodelist -j "$SLURM_JOB_ID.2"

say sattach
sattach "$SLURM_JOB_ID.2" >attached </dev/null &
await has 2 early attached
touch go
wait
sort attached
exit 4
