# For the scripts beside this one. Each works in a new directory that all hosts share.
here=$(dirname "$(readlink -f "$0")")
cd "$(mktemp -d ~/steps.XXXXXX)" || exit

say() { echo "== $*"; }

await() {
  local deadline=$((SECONDS + 90))
  until "$@"; do
    ((SECONDS < deadline)) || { echo "gave up on: $*" && exit 1; }
    sleep 0.1
  done
}

# Usage: has COUNT PATTERN FILE
has() { [[ $(grep -cs -- "$2" "$3") == "$1" ]]; }
