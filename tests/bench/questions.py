#!/usr/bin/env python3
"""Compares `tacit ask` with random questions, for generated owners who answer by their policies.

Each owner starts from a month of fixes and no decisions, and answers five questions at a time. The
policy learned from the answers is tested on the next month.
"""
import argparse
import json
import tempfile
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from statistics import mean, stdev

from generate_places import CONTACTS, Fix, located, write
from measure import print_heading, print_row, run
from workloads import ORIGIN, Owner

STAGES, BATCH = (20, 50, 100), 5
SUBJECTS = [line[5:].split(",")[0] for line in CONTACTS.splitlines() if "person" not in line]


def accuracies(tacit: Path, seed: int, at_random: bool, folder: Path) -> Iterator[float]:
    def command(words: str) -> str:
        return run(tacit, *words.split(), cwd=folder, findings=True).output

    def questions() -> list[tuple[str, Fix]]:
        if at_random:
            return [(owner.dice.choice(SUBJECTS), owner.dice.choice(month)) for _ in range(BATCH)]
        return [
            (q["subject"], located(datetime.fromisoformat(q["time"]), (q["lat"], q["lon"]), ORIGIN))
            for q in json.loads(command(f"-C w ask --json --limit {BATCH}"))
        ]

    owner = Owner(seed, 56)
    month = owner.fixes[: 28 * 36]
    owner.write_fixes(folder / "fixes.csv", month)
    owner.write_decisions(folder / "test.csv", owner.fixes[len(month) :])
    (folder / "contacts.pl").write_text(CONTACTS)
    command("init w --kb contacts.pl --zone UTC")
    command("-C w record fixes.csv")
    for answered in range(BATCH, STAGES[-1] + 1, BATCH):
        write(folder / "answers.csv", ORIGIN, ((owner.allows(*q), *q) for q in questions()))
        command("-C w record answers.csv")
        if answered in STAGES:
            command("-C w learn -o learned.pl")
            yield json.loads(command("-C w score --kb learned.pl test.csv --json"))["accuracy"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--owners", type=int, default=30)
    parser.add_argument("--tacit", type=Path, default=Path("build/tacit"))
    args = parser.parse_args()

    def trial(seed: int, at_random: bool) -> list[float]:
        with tempfile.TemporaryDirectory() as folder:
            return list(accuracies(args.tacit.resolve(), seed, at_random, Path(folder)))

    asked, drawn = (zip(*(trial(s, way) for s in range(args.owners))) for way in (False, True))
    print_heading("answers", "`ask`", "at random", "difference", "its standard error")
    for answers, ours, theirs in zip(STAGES, asked, drawn):
        gains = [one - other for one, other in zip(ours, theirs)]
        figures = mean(ours), mean(theirs), mean(gains), stdev(gains) / len(gains) ** 0.5
        print_row([answers, *(f"{figure:.3f}" for figure in figures)])


if __name__ == "__main__":
    main()
