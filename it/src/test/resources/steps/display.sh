# A task opens its display, which here answers each line in capitals.
xauth add login/unix:10 . 00112233445566778899aabbccddeeff 2>/dev/null
timeout 60 socat TCP4-LISTEN:6010,bind=127.0.0.1,reuseaddr SYSTEM:'head -n 1 | tr a-z A-Z' &
DISPLAY=localhost:10 srun --x11 bash -c 'screen=${DISPLAY#*:}
  exec 3<>/dev/tcp/127.0.0.1/$((6000 + ${screen%.*}))
  echo "a window on $SLURMD_NODENAME" >&3
  head -n 1 <&3'
wait
