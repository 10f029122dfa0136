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

stty -F "$(<terminal)" rows 40 cols 132
type_in 'until [ "$(stty size)" = "40 132" ]; do sleep 0.1; done; stty size >resized'
await test -s resized
cat resized

type_in 'sh -c "touch sleeping; exec sleep 600"'
await test -e sleeping
printf '\003' >&3
await grep -qs '\^C' screen
type_in 'echo interrupted with $? >interrupted; exit 9'
await test -s ended
cat interrupted ended
