# A rank that publishes its host through PMI-2, and prints that of the next rank.
ask() {
  printf '%-6d%s' ${#1} "$1" >&"$PMI_FD"
  read -r -N6 length <&"$PMI_FD"
  read -r -N$((length)) answer <&"$PMI_FD"
}

echo 'cmd=init pmi_version=2 pmi_subversion=0' >&"$PMI_FD"
read -r answer <&"$PMI_FD"
ask "cmd=fullinit;pmijobid=$PMI_JOBID;pmirank=$PMI_RANK;threaded=FALSE;"
ask "cmd=kvs-put;key=host$PMI_RANK;value=$SLURMD_NODENAME;"
ask 'cmd=kvs-fence;'
ask "cmd=kvs-get;jobid=;srcid=-1;key=host$(((PMI_RANK + 1) % PMI_SIZE));"
echo "rank $PMI_RANK sees $(grep -o 'value=[^;]*' <<<"$answer")"
ask 'cmd=finalize;'
