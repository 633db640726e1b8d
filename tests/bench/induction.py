#!/usr/bin/env python3
"""Measures `tacit induce`, and Aleph beside it, on a folder of problems.

The folder holds ilp/NAME, each with NAME.b, train.f, train.n, test.f and test.n, and popper/NAME in
Popper's layout.
"""
import argparse
import json
import tempfile
from pathlib import Path
from statistics import geometric_mean, mean

from measure import print_heading, print_row, run

COUNTER = Path(__file__).resolve().with_name("count_proved.pl")
ALEPH_SETTINGS = {"as given": "true", "tuned": "set(noise, 50), set(minacc, 0.7), set(minpos, 2)"}


def held_out(problem: Path, theory: Path) -> tuple[float, float]:
    """The theory's accuracy and F1 on the test examples, by stock SWI-Prolog's proofs."""
    counts = run(
        "swipl", "-q", COUNTER, "--", f"{problem.name}.b", theory, "test.f", "test.n", cwd=problem
    )
    hits, positives, leaks, negatives = map(int, counts.output.split())
    return (hits + negatives - leaks) / (positives + negatives), 2 * hits / (
        hits + leaks + positives
    )


def induce(tacit: Path, problem: Path, *flags: object) -> tuple[object, ...]:
    return (
        tacit,
        "induce",
        problem / f"{problem.name}.b",
        "--positive",
        problem / "train.f",
        "--negative",
        problem / "train.n",
        *flags,
    )


def cross_validated(tacit: Path, problem: Path, folds: int) -> float:
    confusion = json.loads(run(*induce(tacit, problem, "--folds", folds, "--json")).output)[
        "validation"
    ]
    return float(
        (confusion["true_positives"] + confusion["true_negatives"]) / sum(confusion.values())
    )


def aleph_figures(aleph: Path, problem: Path, settings: str, theory: Path) -> tuple[float, float]:
    """Held-out accuracy and CPU seconds."""
    goal = (
        f"read_all({problem.name}, train), set(verbosity, 0), {settings}, induce, "
        "current_prolog_flag(argv, Words), last(Words, Theory), write_rules(Theory)"
    )
    cost = run("swipl", "-q", "-g", goal, "-t", "halt", aleph, "--", theory, cwd=problem)
    return held_out(problem, theory)[0], cost.cpu_seconds


def compare(args: argparse.Namespace, theory: Path) -> None:
    print_heading(
        "set",
        "accuracy",
        "F1",
        "cross-validated",
        "CPU s",
        "MB",
        *(
            f"Aleph {name}: {what}"
            for name in ALEPH_SETTINGS
            if args.aleph
            for what in ("accuracy", "CPU s")
        ),
    )
    gains, speedups = [], []
    for problem in sorted(path for path in (args.folder / "ilp").iterdir() if path.is_dir()):
        cost = run(*induce(args.tacit, problem, "-o", theory))
        accuracy, f1 = held_out(problem, theory)
        row: list[object] = [
            problem.name,
            accuracy,
            f1,
            cross_validated(args.tacit, problem, args.folds) if args.folds else "",
            cost.cpu_seconds,
            round(cost.megabytes),
        ]
        if args.aleph and problem.name not in args.spare_aleph:
            rivals = [
                aleph_figures(args.aleph, problem, settings, theory)
                for settings in ALEPH_SETTINGS.values()
            ]
            gains.append(accuracy - max(rivals)[0])
            speedups.append(rivals[0][1] / cost.cpu_seconds)
            row += [figure for rival in rivals for figure in rival]
        print_row(row)
    if gains:
        print(
            f"\nMean accuracy above Aleph's better setting: {mean(gains):+.4f}. "
            f"Geometric mean speed-up over Aleph as given: {geometric_mean(speedups):.0f}."
        )


def popper(args: argparse.Namespace) -> None:
    print_heading("task", "clauses", "training errors", "CPU s")
    for task in sorted((args.folder / "popper").iterdir()):
        cost = run(args.tacit, "induce", task, "--json")
        found = json.loads(cost.output)
        print_row(
            [
                task.name,
                len(found["clauses"]),
                found["training"]["false_positives"] + found["training"]["false_negatives"],
                cost.cpu_seconds,
            ]
        )


def main() -> None:
    def absolute(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=absolute)
    parser.add_argument("--tacit", type=absolute, default="build/tacit")
    parser.add_argument("--aleph", type=absolute, help="aleph_orig.pl, to measure in the same run")
    parser.add_argument(
        "--spare-aleph",
        nargs="*",
        default=[],
        metavar="NAME",
        help="sets that Aleph does not finish",
    )
    parser.add_argument("--folds", type=int, help="also cross-validate on the training examples")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        compare(args, Path(scratch) / "theory.pl")
    print()
    popper(args)


if __name__ == "__main__":
    main()
