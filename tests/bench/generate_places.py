#!/usr/bin/env python3
"""Invents people's movements and sharing policies, in the layout that places.py measures.

location/ has eight friends a person, each with a policy of their own; circles/ has four classes
of contacts, one unseen member of each, and strangers.
"""
import argparse
import csv
import math
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime, timedelta, timezone
from pathlib import Path
from random import Random
from typing import NamedTuple

METRES_A_DEGREE = 111_195
CLASSES = ["relative", "workmate", "pal", "neighbour"]
CONTACTS = "".join(
    f"is_a({kind}, person).\n" + "".join(f"is_a({kind}{n}, {kind}).\n" for n in range(1, 7))
    for kind in [*CLASSES, "stranger"]
)
Place = tuple[float, float]


class Fix(NamedTuple):
    time: datetime
    north: float
    east: float


Policy = Callable[[Fix], bool]


def diary(dice: Random, places: list[Place], weekday: int) -> Iterator[tuple[float, Place]]:
    """The hours at which someone sets off, and for where. Home and work are the first places."""
    home, work, *haunts = places

    def haunt() -> Place:
        return dice.choices(haunts, [1 / rank for rank in range(1, len(haunts) + 1)])[0]

    if weekday < 5 and dice.random() < 0.9:
        yield dice.gauss(8.3, 0.6), work
        if dice.random() < 0.6:
            yield dice.gauss(12.2, 0.3), haunt()
            yield dice.gauss(13.6, 0.3), work
    else:
        yield dice.gauss(10.5, 1), haunt()
        yield dice.gauss(14, 1), dice.choice([home, haunt()])
    yield dice.gauss(17.6, 0.8), dice.choice([home, haunt()])
    yield dice.gauss(21.5, 1), home


def movements(dice: Random, places: list[Place], start: datetime, days: int) -> list[Fix]:
    """A fix about every 40 minutes, with a phone's scatter, and some on the road."""
    fixes = []
    for day in range(days):
        midnight = start + timedelta(days=day)
        legs = sorted(diary(dice, places, midnight.weekday()))
        for hour in sorted(dice.uniform(0, 24) for _ in range(36)):
            origin, goal, since = places[0], places[0], 0.0
            for leaves, place in (leg for leg in legs if leg[0] <= hour):
                origin, goal, since = goal, place, leaves
            way = min(1, (hour - since) / 0.3)
            scatter = 60 if dice.random() < 0.03 else 14
            north, east = (dice.gauss(a + way * (b - a), scatter) for a, b in zip(origin, goal))
            fixes.append(Fix(midnight + timedelta(seconds=int(hour * 3600)), north, east))
    return fixes


def box(dice: Random, place: Place, least: float, most: float) -> Policy:
    south, west, north, east = (dice.uniform(least, most) for _ in range(4))
    return (
        lambda fix: -south <= fix.north - place[0] <= north and -west <= fix.east - place[1] <= east
    )


def window(dice: Random) -> Policy:
    days = dice.choice([range(5), range(5), range(7), (5, 6), dice.sample(range(7), 3)])
    start, length = (timedelta(minutes=15 * dice.randint(*span)) for span in ((24, 88), (12, 44)))

    def holds(fix: Fix) -> bool:
        shifted = fix.time - start
        return (
            shifted.weekday() in days
            and shifted - shifted.replace(hour=0, minute=0, second=0) < length
        )

    return holds


def policy(dice: Random, places: list[Place]) -> Policy:
    """One or two rules: a place, a time, both, or a district with a hole."""

    def rule() -> Policy:
        where, when = box(dice, dice.choice(places[:5]), 60, 400), window(dice)
        district, hole = box(dice, places[1], 800, 2500), box(
            dice, dice.choice(places[1:4]), 60, 150
        )
        return dice.choice(
            [
                where,
                when,
                lambda fix: where(fix) and when(fix),
                lambda fix: district(fix) and not hole(fix),
            ]
        )

    rules = [rule() for _ in range(dice.randint(1, 2))]
    return lambda fix: any(holds(fix) for holds in rules)


def degrees(fix: Fix, origin: Place) -> Place:
    east = fix.east / METRES_A_DEGREE / math.cos(math.radians(origin[0]))
    return origin[0] + fix.north / METRES_A_DEGREE, math.remainder(origin[1] + east, 360)


def located(time: datetime, position: Place, origin: Place) -> Fix:
    """The inverse of `degrees`."""
    east = math.remainder(position[1] - origin[1], 360) * math.cos(math.radians(origin[0]))
    return Fix(time, (position[0] - origin[0]) * METRES_A_DEGREE, east * METRES_A_DEGREE)


def write(path: Path, origin: Place, rows: Iterable[tuple[bool, str, Fix]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "w", newline="", encoding="utf-8") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["decision", "subject", "time", "lat", "lon"])
        for allowed, subject, fix in rows:
            table.writerow(
                [
                    "allow" if allowed else "deny",
                    subject,
                    fix.time.isoformat(),
                    *(f"{angle:.6f}" for angle in degrees(fix, origin)),
                ]
            )


def person(dice: Random, folder: Path, name: str, origin: Place) -> None:
    places = [(dice.gauss(0, 1000), dice.gauss(0, 1000)) for _ in range(10)]
    start = datetime(2025, 4, 7, tzinfo=timezone(timedelta(hours=round(origin[1] / 15))))
    fixes = movements(dice, places, start, 56)
    probes = [
        Fix(
            start + timedelta(minutes=dice.randrange(10_080)),
            dice.uniform(-5000, 5000),
            dice.uniform(-5000, 5000),
        )
        for _ in range(400)
    ]
    friends = {f"friend{n}": policy(dice, places) for n in range(1, 9)}
    for part, some in dict(train=fixes[:1200], test=fixes[1200:], probe=probes).items():
        write(
            folder / "location" / name / f"{part}.csv",
            origin,
            ((holds(fix), friend, fix) for fix in some for friend, holds in friends.items()),
        )

    policies = {kind: policy(dice, places) for kind in CLASSES}
    circles = folder / "circles" / name
    for part, some, members in (("train", fixes[:1200:2], 5), ("test", fixes[1200:], 6)):
        asked = [(dice.choice(CLASSES), fix) for fix in some]
        write(
            circles / f"{part}.csv",
            origin,
            (
                (policies[kind](fix), f"{kind}{dice.randint(1, members)}", fix)
                for kind, fix in asked
            ),
        )
    write(
        circles / "probe.csv",
        origin,
        ((False, f"stranger{dice.randint(1, 6)}", fix) for fix in fixes[::10]),
    )
    (circles / "background.pl").write_text(CONTACTS, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--people", type=int, default=12)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    dice = Random(args.seed)
    for n in range(1, args.people + 1):
        # The first person lives on the antimeridian.
        origin = (-16.8, 180.0) if n == 1 else (dice.uniform(-60, 70), dice.uniform(-170, 170))
        person(dice, args.folder, f"p{n:02}", origin)


if __name__ == "__main__":
    main()
