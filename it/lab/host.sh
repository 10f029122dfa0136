# shellcheck shell=bash
# Sourced by the lab's commands. Installs what a Debian machine lacks, and points DOCKER_HOST at a
# running engine: the machine's own, or a Podman service that ends when it has been idle.

as_root() {
  if ((UID == 0)); then "$@"; else sudo "$@"; fi
}

answers() {
  curl --silent --fail --max-time 60 --unix-socket "$1" http://engine/_ping >/dev/null
}

# Usage: need COMMAND:PACKAGE...
need() {
  local each missing=()
  for each; do
    PATH=$PATH:/usr/sbin command -v "${each%:*}" >/dev/null || missing+=("${each#*:}")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  as_root apt-get update -qq >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# crun refuses hybrid cgroups, and Podman's default limits may lie above what this host can grant.
start_podman() {
  local directory=$1
  cat >"$directory/containers.conf" <<CONF
[containers]
default_ulimits = ["nofile=8192:8192", "nproc=16384:16384"]
[engine]
runtime = "runc"
events_logger = "file"
CONF
  # The service outlives this checkout, and starts nothing once its working directory is deleted.
  as_root env --chdir=/ CONTAINERS_CONF="$directory/containers.conf" setsid --fork \
    podman system service --time 3600 "unix://$directory/engine.sock" \
    </dev/null >"$directory/engine.log" 2>&1
  for _ in {1..300}; do
    [[ -S $directory/engine.sock ]] && as_root chown "$UID" "$directory/engine.sock"
    answers "$directory/engine.sock" && return
    sleep 0.2
  done
  echo "Podman did not start: $(cat "$directory/engine.log")" >&2
  return 1
}

find_engine() {
  local socket given=${DOCKER_HOST:-} directory=${TMPDIR:-/tmp}/slurm-compat-engine-$UID
  for socket in ${given:+"${given#unix://}"} /var/run/docker.sock /run/podman/podman.sock; do
    if [[ -S $socket ]] && answers "$socket"; then
      export DOCKER_HOST=unix://$socket
      return
    fi
  done
  need podman:podman runc:runc
  # Whoever reaches this socket is root, so the directory must be ours alone.
  [[ -d $directory ]] || mkdir -m 700 "$directory"
  [[ -O $directory && ! -L $directory ]] || { echo "$directory is not ours" >&2 && return 1; }
  {
    flock 9
    answers "$directory/engine.sock" || start_podman "$directory" 9>&-
  } 9>"$directory/lock"
  export DOCKER_HOST=unix://$directory/engine.sock
}

need javac:default-jdk-headless mvn:maven curl:curl mmdebstrap:mmdebstrap socat:socat gcc:build-essential
((UID == 0)) || need newuidmap:uidmap
find_engine
# Both of these pull images from a registry; the lab's containers remove themselves.
export TESTCONTAINERS_RYUK_DISABLED=true TESTCONTAINERS_CHECKS_DISABLE=true
