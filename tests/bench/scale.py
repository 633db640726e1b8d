#!/usr/bin/env python3
"""Runs each command on a generated input of a usual size, and on one ten times as large."""
import argparse
import json
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import generate_crowd
import workloads
from measure import Run, print_heading, print_row, run


class Workload(NamedTuple):
    generate: Callable[[Path, int], None]
    usual: int
    unit: str
    # Each runs in the folder that the one before left. ID is the last `suggest`'s best.
    commands: list[str]


REQUEST = "--subject pal1 --time 2025-04-08T10:00Z --lat 48.2 --lon 16.4"
ONE = "decide --subject user1 --kb"
WORKLOADS = {
    "access": Workload(
        workloads.company,
        10_000,
        "decisions",
        [
            "learn --kb knowledge.pl log.csv",
            "decide --kb knowledge.pl --kb policy.pl log.csv",
            "score --kb knowledge.pl --kb policy.pl log.csv",
        ],
    ),
    "noisy": Workload(
        partial(workloads.company, size=5_000, slips=0.02),
        10_000,
        "decisions, 2% wrong",
        ["learn --kb knowledge.pl log.csv"],
    ),
    "places": Workload(
        workloads.sharing,
        10_000,
        "decisions",
        [
            "learn --kb contacts.pl decisions.csv",
            "rounds decisions.csv --test decisions.csv --zone UTC --strategy one-rule-edit",
        ],
    ),
    "workspace": Workload(
        workloads.sharing,
        10_000,
        "decisions and fixes",
        [
            "init w --kb contacts.pl",
            "-C w record decisions.csv fixes.csv",
            "-C w suggest --json",
            "-C w accept ID",
            f"-C w record --decision allow {REQUEST}",
            f"-C w decide {REQUEST}",
            "-C w ask --json",
            "-C w report -o report.html",
            "-C w undo",
            "-C w forget --subject pal1",
        ],
    ),
    "analysis": Workload(
        workloads.rulebook,
        100,
        "rules",
        [
            "check --kb knowledge.pl --kb old.pl",
            "diff --kb knowledge.pl old.pl new.pl",
            "export --to rego --kb knowledge.pl --kb old.pl -o rego",
            "export --to cedar --kb knowledge.pl --kb old.pl -o cedar",
        ],
    ),
    "shapes": Workload(
        workloads.shaped_rules,
        200,
        "rules",
        [f"check --kb knowledge.pl --kb {name}.pl" for name in ("limits", "patterns")],
    ),
    "audit": Workload(
        workloads.audit_log,
        100_000,
        "audit events",
        ["learn --kb knowledge.pl audit.log.gz"],
    ),
    "requests": Workload(
        workloads.api_log,
        10_000,
        "requests with attributes",
        [
            "learn --attributes --kb knowledge.pl log.csv -o policy.pl",
            "score --kb knowledge.pl --kb policy.pl log.csv",
        ],
    ),
    "crowd": Workload(
        generate_crowd.crowd, 2_000, "people", ["crowd others.csv --kb knowledge.pl -o crowd.json"]
    ),
    "list": Workload(workloads.listed_names, 2_000, "names in a rule", [f"{ONE} policy.pl"]),
    "columns": Workload(workloads.wide_table, 500, "columns", [f"{ONE} staff.csv"]),
    "facts": Workload(workloads.many_facts, 50_000, "facts", [f"{ONE} knowledge.pl"]),
    "periods": Workload(
        workloads.long_periods, 5, "year-long periods", ["score --kb policy.pl periods.csv"]
    ),
    "induce": Workload(workloads.trains, 5_000, "examples", ["induce trains.b"]),
    "trace": Workload(workloads.takeout, 150, "MB", ["trace Records.json -o fixes.csv"]),
    "people": Workload(
        workloads.people, 100, "people", ["learn --each people --kb contacts.pl -o policies"]
    ),
}


def costs(tacit: Path, workload: Workload, size: int) -> list[Run]:
    with tempfile.TemporaryDirectory() as folder:
        workload.generate(Path(folder), size)
        runs, best = [], ""
        for command in workload.commands:
            runs.append(
                run(tacit, *command.replace("ID", best).split(), cwd=Path(folder), findings=True)
            )
            if "suggest" in command:
                best = json.loads(runs[-1].output)[0]["id"]
        return runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=WORKLOADS, action="append")
    parser.add_argument("--cpu", action="store_true", help="give CPU time, not time on the clock")
    parser.add_argument("--tacit", type=Path, default=Path("build/tacit"))
    args = parser.parse_args()
    print_heading("command", "usual input", "seconds", "MB", "tenfold: seconds", "MB")
    for workload in map(WORKLOADS.__getitem__, args.only or WORKLOADS):
        sizes = (costs(args.tacit.resolve(), workload, workload.usual * n) for n in (1, 10))
        for command, *runs in zip(workload.commands, *sizes):
            figures = []
            for cost in runs:
                figures += [cost.cpu_seconds if args.cpu else cost.seconds, round(cost.megabytes)]
            print_row([f"`{command}`", f"{workload.usual:,} {workload.unit}", *figures])


if __name__ == "__main__":
    main()
