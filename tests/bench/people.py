#!/usr/bin/env python3
"""Measures the policies that tacit learns from real people's answers, alone and with a crowd.

The folder holds people/NAME, each with background.pl, train.csv and test.csv; the column `target` says
whose an answer is. A policy is learned from a person's rows of train.csv, and judged on their rows of
test.csv. People are taken a quarter at a time, and the other three quarters are their crowd.
"""
import argparse
import csv
import io
import json
import re
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random
from statistics import mean

from measure import print_heading, print_row, run

Row = dict[str, str]
FIELDS = ("subject", "action", "resource", "purpose")


def by_owner(path: Path) -> dict[str, list[Row]]:
    owners = defaultdict(list)
    for row in csv.DictReader(io.StringIO(path.read_text())):
        owners[row["target"]].append(row)
    return owners


def write(path: Path, rows: list[Row]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "w", newline="") as file:
        table = csv.DictWriter(file, rows[0])
        table.writeheader()
        table.writerows(rows)
    return path


class Study:
    def __init__(self, tacit: Path, folder: Path, scratch: Path) -> None:
        self.tacit, self.scratch, self.kb = tacit, scratch, ["--kb", folder / "background.pl"]
        self.earlier, self.later = by_owner(folder / "train.csv"), by_owner(folder / "test.csv")
        self.quarters = [sorted(self.later)[n::4] for n in range(4)]
        self.crowds = [scratch / f"crowd{n}.json" for n in range(4)]
        for names, crowd in zip(self.quarters, self.crowds):
            others = sorted(self.earlier.keys() - set(names))
            rows = [row for name in others for row in self.earlier[name] + self.later[name]]
            run(tacit, "crowd", *self.kb, write(scratch / "others.csv", rows), "-o", crowd)

    def all_answers(self, name: str, _crowd: Path) -> list[Row]:
        return self.earlier[name]

    def at_random(self, count: int) -> Callable[[str, Path], list[Row]]:
        return lambda name, _: Random(name).sample(
            self.earlier[name], min(count, len(self.earlier[name]))
        )

    def chosen(self, count: int) -> Callable[[str, Path], list[Row]]:
        """`ask` picks five at a time, from a crowd that has met only what this person answered."""

        def answers(name: str, crowd: Path) -> list[Row]:
            known = {tuple(row[field] for field in FIELDS): row for row in self.earlier[name]}
            folder, found = Path(tempfile.mkdtemp(dir=self.scratch)), []
            requests = [dict(zip(FIELDS, request), times=1) for request in known]
            own = folder / "crowd.json"
            own.write_text(json.dumps(json.loads(crowd.read_text()) | dict(requests=requests)))
            run(self.tacit, "init", "w", *self.kb, "--owner", name, "--crowd", own, cwd=folder)
            for _ in range(count // 5):
                if found:
                    run(self.tacit, "-C", "w", "record", write(folder / "a.csv", found), cwd=folder)
                posed = json.loads(run(self.tacit, "-C", "w", "ask", "--json", cwd=folder).output)
                found += [known[tuple(question[field] for field in FIELDS)] for question in posed]
            return found

        return answers

    def figures(self, answers: Callable[[str, Path], list[Row]], *flags: object) -> list[object]:
        """CROWD among the flags stands for each quarter's crowd."""
        judged, words, seconds = [], [], 0.0
        for names, crowd in zip(self.quarters, self.crowds):
            folder = Path(tempfile.mkdtemp(dir=self.scratch))
            for name in names:
                write(folder / "people" / name / "answers.csv", answers(name, crowd))
            given = (crowd if flag == "CROWD" else flag for flag in flags)
            batch = "--each", folder / "people", "-o", folder / "out"
            seconds += run(self.tacit, "learn", *self.kb, *batch, *given).cpu_seconds
            policies = [re.sub("%.*", "", path.read_text()) for path in folder.glob("out/*.pl")]
            words += [len(re.findall(r"\w+", policy)) for policy in policies]
            (folder / "all.pl").write_text("".join(policies))
            judged += self.judge(folder, [row for name in names for row in self.later[name]])
        settled = [got == wanted for got, wanted, asked in judged if not asked]
        leaks = [got == "allow" for got, wanted, _ in judged if wanted == "deny"]
        shares = len(settled) / len(judged), mean(settled), mean(leaks)
        return [*(f"{share:.3f}" for share in shares), round(mean(words)), seconds / len(words)]

    def judge(self, folder: Path, rows: list[Row]) -> Iterable[tuple[str, str, bool]]:
        policy, requests = folder / "all.pl", write(folder / "later.csv", rows)
        decided = run(self.tacit, "decide", *self.kb, "--kb", policy, requests).output
        for got, row in zip(csv.DictReader(io.StringIO(decided)), rows):
            yield got["decision"], row["decision"], got.get("ask") == "yes"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tacit", type=Path, default=Path("build/tacit"))
    args = parser.parse_args()
    for folder in sorted((args.folder.resolve() / "people").iterdir()):
        with tempfile.TemporaryDirectory() as scratch:
            study, crowd = Study(args.tacit.resolve(), folder, Path(scratch)), ("--crowd", "CROWD")
            print(f"\n{folder.name}\n")
            print_heading("answers", "settled", "accuracy", "leak", "words", "CPU s a person")
            print_row(["all, alone", *study.figures(study.all_answers, "--representative")])
            print_row(["all", *study.figures(study.all_answers, *crowd)])
            for count in (5, 10):
                print_row([f"{count} at random", *study.figures(study.at_random(count), *crowd)])
                print_row([f"{count} chosen", *study.figures(study.chosen(count), *crowd)])
            for sure in (0.85, 0.9, 0.95):
                figures = study.figures(study.all_answers, *crowd, "--sure", sure)
                print_row([f"all, sure {sure}", *figures])
            figures = study.figures(study.at_random(5), *crowd, "--sure", 0.9)
            print_row(["5 at random, sure 0.9", *figures])
            figures = study.figures(study.all_answers, "--sure", 0.9)
            print_row(["all, alone, sure 0.9", *figures])


if __name__ == "__main__":
    main()
