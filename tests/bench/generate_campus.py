#!/usr/bin/env python3
"""Writes the four weeks of decisions in examples/campus: invented movements, labelled by rule."""
import csv
from datetime import datetime, timedelta, timezone
from pathlib import Path
from random import Random

from generate_places import Fix, Place, Policy, degrees, movements

FOLDER = Path(__file__).resolve().parents[2] / "examples" / "campus"
ORIGIN = (40.4430, -79.9430)
# Metres north and east of the origin.
HOME, LAB, CANTEEN, POOL = (1150.0, 900.0), (60.0, -120.0), (-140.0, 180.0), (-900.0, -650.0)
CLINIC, CAFE, PARK = (520.0, 380.0), (780.0, -700.0), (-620.0, 1100.0)


def near(place: Place, north: float, east: float) -> Policy:
    return lambda fix: abs(fix.north - place[0]) <= north and abs(fix.east - place[1]) <= east


def hour(fix: Fix) -> float:
    return fix.time.hour + fix.time.minute / 60


def at_work(fix: Fix) -> bool:
    return near((0, 0), 333, 423)(fix) and fix.time.weekday() < 5 and 9 <= hour(fix) < 17.5


# Each week another circle starts to ask.
CIRCLES: list[tuple[list[str], Policy]] = [
    (["ana", "ben", "chen"], at_work),
    (["mum", "dad"], lambda fix: hour(fix) >= 21 or hour(fix) < 7),
    (["eli", "fay", "gus"], near(POOL, 120, 120)),
    (["ida", "jo"], lambda fix: not near(CLINIC, 120, 120)(fix)),
]


def main() -> None:
    dice = Random(1)
    places = [HOME, LAB, CANTEEN, POOL, CLINIC, CAFE, PARK]
    for week in range(len(CIRCLES)):
        monday = datetime(2025, 4, 7, tzinfo=timezone(timedelta(hours=-4))) + timedelta(weeks=week)
        with open(FOLDER / f"week{week + 1}.csv", "w", newline="", encoding="utf-8") as file:
            table = csv.writer(file, lineterminator="\n")
            table.writerow("decision subject action target resource purpose time lat lon".split())
            for fix in movements(dice, places, monday, 7):
                for members, allows in [
                    CIRCLES[week],
                    *(old for old in CIRCLES[:week] if dice.random() < 0.2),
                ]:
                    table.writerow(
                        [
                            "allow" if allows(fix) else "deny",
                            dice.choice(members),
                            "read",
                            "maya",
                            "location",
                            "company",
                            fix.time.isoformat(timespec="minutes"),
                            *(f"{angle:.5f}" for angle in degrees(fix, ORIGIN)),
                        ]
                    )


if __name__ == "__main__":
    main()
