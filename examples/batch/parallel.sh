#!/bin/sh
# Learns a policy for each person with GNU parallel, a shard a job. Run it again to finish what was
# cut short. The first argument is the number of shards, and the rest go to `tacit learn`:
#
#   ./parallel.sh 16 --kb classes.pl --each people -o policies
#
# For machines that share the folder, set PARALLEL='--sshlogin one,two --workdir .'.
set -eu

shards=${1:?give the number of shards, then the arguments of tacit learn}
shift
# Each argument becomes an input of one value, so parallel quotes it and replaces nothing in it.
for word; do
    shift
    set -- "$@" ::: "$word"
done
seq -f "%.0f/$shards" "$shards" |
    parallel --tagstring '{1}' --quote "${TACIT:-tacit}" learn --jobs 1 --shard :::: - "$@"
