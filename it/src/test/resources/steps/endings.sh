# Usage: endings.sh srun|job|node. Starts a step on both nodes, which is then ended that way.
. "$(dirname "$0")/common.sh"

srun -N2 -J "ending-$1" sh -c 'echo up; while :; do sleep 0.1; done' >output 2>errors &
await has 2 up output
case $1 in
  srun) kill -KILL $! ;;
  job) scancel -n ending-job ;;
  node) touch ~/node-may-fail ;;
esac
wait $! 2>/dev/null
echo "$1: srun failed: $(($? != 0))"
grep -o -m1 'Node failure on n2' errors
