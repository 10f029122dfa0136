# What the controller tells a waiting salloc. The time limit is checked only twice a minute.
. "$(dirname "$0")/common.sh"

# Usage: hold NAME OPTION...
hold() {
  salloc -wn1 "${@:2}" bash -c ". '$here/common.sh'; cd '$PWD'; echo \$SLURM_JOB_ID >$1.id; await grep -q revoked $1" 2>"$1" &
  await test -s "$1.id"
}

hold limited -vvvv --time=1

hold cancelled
scontrol notify "$(<cancelled.id)" 'a word for the user'
await grep -o 'a word for the user' cancelled
scancel "$(<cancelled.id)"
await grep -o 'has been revoked' cancelled

await grep -o -m1 'received ping' limited
await grep -o -m1 'time limit to be reached' limited
scancel -Q "$(<limited.id)"
wait
