# Steps as users launch them. Any client must print the same on one cluster.
. "$(dirname "$0")/common.sh"

say tasks
srun -N2 -n3 -c2 --label sh -c \
  'echo $SLURMD_NODENAME $SLURM_PROCID/$SLURM_NTASKS cpus=$SLURM_CPUS_ON_NODE $(id -un) $SLURM_JOB_PARTITION' | sort

say streams
printf 'one\ntwo\n' | srun -Q -N2 --label sh -c 'tac; echo $SLURM_PROCID >&2' 2>errors | sort
sort errors
seq 200000 | srun cat | md5sum

say exit codes
srun -n2 sh -c 'exit $((SLURM_PROCID * 7))' 2>/dev/null
echo $?
srun /no/such/program 2>/dev/null
echo $?

say gres
srun --gres=gpu:t4:2,fpga:1 printenv CUDA_VISIBLE_DEVICES

say heterogeneous
# Up to 22.05 srun's own threads, one for each component, may race for a port of SrunPortRange.
for _ in 1 2 3; do
  srun -Q -wn1 -n2 --label sh -c 'echo a $SLURMD_NODENAME' : -wn2 -n1 sh -c 'echo b $SLURMD_NODENAME' >components 2>errors
  cat errors >&2
  grep -q 'stdio listen socket: Address already in use' errors || break
done
sed 's/^P[0-9] //' components | sort

say signal
srun sh -c 'trap "echo caught; exit 5" USR1; touch ready; while :; do sleep 0.1; done' 2>/dev/null &
await test -e ready
kill -USR1 $!
wait $!
echo $?

say pmi2
srun -N2 -n4 --mpi=pmi2 bash "$here/pmi2-rank.sh" | sort
