#!/bin/sh
# Learns a policy for each person as a Slurm array job, a shard a task. Submit it again to finish
# what was cut short. Arguments go to `tacit learn`:
#
#   sbatch --array=1-16 slurm.sh --kb classes.pl --each people -o policies
#
#SBATCH --job-name=tacit
#SBATCH --array=1-4
#SBATCH --cpus-per-task=1
#SBATCH --mem-per-cpu=500M
#SBATCH --requeue
#SBATCH --output=tacit-%A-%a.log
set -eu

# A task is told only the range of the ids, so it can find its place only if they are evenly spaced.
first=$SLURM_ARRAY_TASK_MIN step=${SLURM_ARRAY_TASK_STEP:-1} count=$SLURM_ARRAY_TASK_COUNT
last=$((first + (count - 1) * step))
if [ "${SLURM_ARRAY_TASK_MAX:-$last}" -ne "$last" ]; then
    echo "slurm.sh: give --array one range, as in 1-16 or 0-30:2; finished work is skipped" >&2
    exit 2
fi
shard=$(((SLURM_ARRAY_TASK_ID - first) / step + 1))/$count
exec "${TACIT:-tacit}" learn --shard "$shard" --jobs "${SLURM_CPUS_PER_TASK:-1}" "$@"
