#!/usr/bin/env python3
"""Invents people's answers on what the tools of an AI assistant may read.

People differ in how open they are, and in how closely they guard their health and their money.
Everyone is readier to let a tool read the kind of data that it is for. Writes knowledge.pl and
others.csv.
"""
import argparse
from pathlib import Path
from random import Random

# For each kind of data: how readily people share it, and its members.
DATA = {
    "schedule": (1.6, ["calendar", "reminders", "bookings"]),
    "interests": (2.0, ["playlists", "wish_list", "recipes"]),
    "messages": (-0.3, ["email", "chats", "contacts"]),
    "health": (-0.8, ["steps", "sleep", "prescriptions"]),
    "money": (-1.4, ["statements", "cards", "taxes"]),
}
# For each tool, the kind of data that it is for.
TOOLS = {
    "planner": "schedule",
    "shopper": "interests",
    "secretary": "messages",
    "coach": "health",
    "bookkeeper": "money",
}


def knowledge() -> str:
    lines = ["% The tools of an AI assistant, and the kinds of data that they may ask to read.", ""]
    lines += [f"is_a({tool}, tool)." for tool in TOOLS]
    for kind, (_, members) in DATA.items():
        lines += ["", f"is_a({kind}, data).", *(f"is_a({name}, {kind})." for name in members)]
    return "\n".join(lines) + "\n"


def crowd(folder: Path, people: int, answers: int = 30, seed: int = 1) -> None:
    dice = Random(seed)
    requests = [(tool, kind, name) for tool in TOOLS for kind in DATA for name in DATA[kind][1]]
    (folder / "knowledge.pl").write_text(knowledge())
    with open(folder / "others.csv", "w") as file:
        file.write("decision,subject,action,target,resource,purpose\n")
        for person in range(people):
            openness, guard = dice.gauss(0, 1), dice.gauss(0, 1)
            for tool, kind, name in dice.sample(requests, answers):
                leaning = DATA[kind][0] + openness + 1.5 * (TOOLS[tool] == kind)
                leaning -= guard * (kind in ("health", "money"))
                decision = "allow" if leaning > dice.gauss(0, 0.4) else "deny"
                file.write(f"{decision},{tool},read,p{person},{name},help\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--people", type=int, default=40)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    crowd(args.folder, args.people)


if __name__ == "__main__":
    main()
