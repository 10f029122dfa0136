# A shell on a node in a terminal that is resized, and in which Ctrl-C is typed.
. "$(dirname "$0")/common.sh"

cat >session <<'SESSION'
tty >terminal
stty rows 24 cols 80
srun --pty -wn2 bash --norc
echo "srun ended with $?" >ended
SESSION
mkfifo keys
socat - 'EXEC:bash session,pty,setsid,ctty,stderr' <keys >screen 2>&1 &
exec 3>keys
type_in() { printf '%s\n' "$1" >&3; }

await grep -qs 'bash-[0-9]' screen
type_in 'echo $SLURMD_NODENAME $(stty size) >first'
await test -s first
cat first

# srun loses a signal that comes while it handles the last, so drag as a window would.
resize() {
  for size in 'rows 40' 'cols 131' 'cols 132'; do
    stty -F "$(<terminal)" $size
    sleep 0.2
  done
  test -s resized
}
type_in 'until size=$(stty size); [ "$size" = "40 132" ]; do sleep 0.1; done; echo $size >resized'
await resize
cat resized

type_in 'sh -c "touch sleeping; exec sleep 600"'
await test -e sleeping
printf '\003' >&3
await grep -qs '\^C' screen
type_in 'echo interrupted with $? >interrupted; exit 9'
await test -s ended
cat interrupted ended
