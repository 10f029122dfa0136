# A Slurm client that finds no slurm.conf of its own asks the gateway for one.
if [ -z "${SLURM_CONF_SERVER:-}" ] && [ -d /run/slurm-compat ]; then
  export SLURM_CONF_SERVER=127.0.0.1:6827
fi
