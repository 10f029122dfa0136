#!/bin/bash
# Tasks that print short lines and end while input still flows, so that their node resets its connection.
lines='read -r; for line in {1..20}; do echo $line; sleep 0.001; done; echo last >&2'
for _ in {1..10}; do
  yes | srun bash -c "$lines" 2>&1 | sort -n | xargs
done
