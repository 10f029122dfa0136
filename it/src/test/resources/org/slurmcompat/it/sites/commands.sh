# shellcheck shell=bash disable=SC2034
# What the lines of commands.txt build on. It runs as root, with the client under test.
alice() { setpriv --reuid alice --regid alice --init-groups env HOME=/home/alice "$@"; }
on_n1() { SLURMD_NODENAME=n1 unshare --uts sh -c 'hostname n1; "$@"' - "$@"; }
# Prints a word for a command that succeeds in silence.
ok() { "$@" && echo accepted; }

cd "$(alice mktemp -d -p /home/alice)" || exit
held=$(alice sbatch --parsable --hold --job-name listed --wrap true)
# A node of 19.05 leaves SLURM_CONF as the job brings it.
running=$(alice sbatch --parsable -w n1 --time 30 --wrap 'SLURM_CONF=/etc/slurm/slurm.conf /opt/cluster/bin/srun sh -c "echo \$\$ >pid; exec sleep 600"')
until [ -s pid ]; do sleep 0.1; done
