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

shard=$((SLURM_ARRAY_TASK_ID - SLURM_ARRAY_TASK_MIN + 1))/$SLURM_ARRAY_TASK_COUNT
exec "${TACIT:-tacit}" learn --shard "$shard" --jobs "${SLURM_CPUS_PER_TASK:-1}" "$@"
