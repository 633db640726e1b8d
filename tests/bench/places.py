#!/usr/bin/env python3
"""Measures the policies of places and times that tacit learns from a folder of decisions.

The folder holds location/PERSON and circles/PERSON, each with train.csv, test.csv, probe.csv and
perhaps background.pl. generate_places.py makes one.
"""
import argparse
import csv
import io
import re
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import mean
from typing import NamedTuple

from measure import print_heading, print_row, run

Rows = list[dict[str, str]]


class Figures(NamedTuple):
    accuracy: float
    leak: float
    rules: float
    seconds: float
    megabytes: float


def read(path: Path) -> Rows:
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def noisy(rows: Rows, dice: Random) -> Rows:
    """One label in ten is wrong."""
    opposite = {"allow": "deny", "deny": "allow"}
    return [
        row | {"decision": opposite[row["decision"]]} if dice.random() < 0.1 else row
        for row in rows
    ]


def sparse(rows: Rows, dice: Random) -> Rows:
    """Fifty labels a friend."""
    kept = set(dice.sample(sorted({row["time"] for row in rows}), 50))
    return [row for row in rows if row["time"] in kept]


SUITES: dict[str, tuple[str, Callable[[Rows, Random], Rows]]] = {
    "location": ("location", lambda rows, _: rows),
    "noisy": ("location", noisy),
    "sparse": ("location", sparse),
    "circles": ("circles", lambda rows, _: rows),
}


def measure(tacit: Path, person: Path, train: Rows, flags: list[str], scratch: Path) -> Figures:
    """Leak is the share of the probes to deny that are allowed. Time and memory are `learn`'s."""
    decisions, policy = scratch / "train.csv", scratch / "policy.pl"
    with open(decisions, "w", newline="", encoding="utf-8") as file:
        table = csv.DictWriter(file, list(train[0]))
        table.writeheader()
        table.writerows(train)
    knowledge = [f"--kb={path}" for path in person.glob("background.pl")]
    own_flags = (flag.format(person=person) for flag in flags)
    cost = run(tacit, "learn", *knowledge, decisions, f"--output={policy}", *own_flags)

    def outcomes(name: str) -> list[tuple[str, str]]:
        decided = run(tacit, "decide", *knowledge, f"--kb={policy}", person / name).output
        pairs = zip(csv.DictReader(io.StringIO(decided)), read(person / name), strict=True)
        return [(got["decision"], wanted["decision"]) for got, wanted in pairs]

    return Figures(
        mean(got == wanted for got, wanted in outcomes("test.csv")),
        mean(got == "allow" for got, wanted in outcomes("probe.csv") if wanted == "deny"),
        len(re.findall(r"^policy\(", policy.read_text(encoding="utf-8"), re.M)),
        cost.cpu_seconds,
        cost.megabytes,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--suite", choices=SUITES, action="append")
    parser.add_argument("--tacit", type=Path, default=Path("build/tacit"))
    parser.add_argument("--draws", type=int, default=3, help="of the wrong and of the kept labels")
    parser.epilog = (
        "Other flags go to `tacit learn`, with {person} replaced by the person's folder."
    )
    args, flags = parser.parse_known_args()

    print_heading("suite", "accuracy", "probe leak", "rules", "most CPU seconds", "most MB")
    for suite in args.suite or SUITES:
        kind, change = SUITES[suite]
        with tempfile.TemporaryDirectory() as scratch:
            results = [
                measure(
                    args.tacit.resolve(),
                    person,
                    change(read(person / "train.csv"), Random(f"{person.name} {draw}")),
                    flags,
                    Path(scratch),
                )
                for person in sorted((args.folder / kind).iterdir())
                for draw in range(args.draws if change in (noisy, sparse) else 1)
            ]
        accuracy, leak, rules, seconds, megabytes = zip(*results)
        print_row(
            [
                suite,
                f"{mean(accuracy):.4f}",
                f"{mean(leak):.4f}",
                f"{mean(rules):.1f}",
                f"{max(seconds):.2f}",
                f"{max(megabytes):.0f}",
            ]
        )


if __name__ == "__main__":
    main()
