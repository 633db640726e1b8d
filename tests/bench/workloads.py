"""Seeded inputs of any size, for the benchmarks that need no data folder."""
import gzip
import json
from datetime import datetime, timedelta, timezone
from pathlib import Path
from random import Random

from generate_places import CLASSES, CONTACTS, Fix, degrees, movements, policy, write

ORIGIN = (48.2, 16.4)
START = datetime(2025, 4, 7, tzinfo=timezone.utc)
ACTIONS = ["read", "write", "share", "delete"]


class Owner:
    """Someone who shares their location with four classes of contacts, by a policy for each."""

    def __init__(self, seed: int, days: int) -> None:
        self.dice = dice = Random(seed)
        places = [(dice.gauss(0, 1000), dice.gauss(0, 1000)) for _ in range(10)]
        self.fixes = movements(dice, places, START, days)
        self.policies = {kind: policy(dice, places) for kind in CLASSES}

    def allows(self, subject: str, fix: Fix) -> bool:
        holds = self.policies.get(subject[:-1])
        return holds is not None and holds(fix)

    def write_decisions(self, path: Path, fixes: list[Fix]) -> None:
        asked = [(f"{self.dice.choice(CLASSES)}{self.dice.randint(1, 6)}", fix) for fix in fixes]
        write(path, ORIGIN, ((self.allows(*request), *request) for request in asked))

    def write_fixes(self, path: Path, fixes: list[Fix]) -> None:
        rows = ("{},{:.6f},{:.6f}\n".format(f.time.isoformat(), *degrees(f, ORIGIN)) for f in fixes)
        path.write_text("time,lat,lon\n" + "".join(rows))


def sharing(folder: Path, decisions: int, seed: int = 1) -> None:
    """contacts.pl, decisions.csv and fixes.csv, with a fix for each decision."""
    owner = Owner(seed, decisions // 36 + 1)
    owner.write_decisions(folder / "decisions.csv", owner.fixes[:decisions])
    owner.write_fixes(folder / "fixes.csv", owner.fixes[:decisions])
    (folder / "contacts.pl").write_text(CONTACTS + "time_zone('UTC').\n")


def people(folder: Path, count: int) -> None:
    """contacts.pl, and under people/ a folder for each, with 600 decisions."""
    for seed in range(count):
        owner = Owner(seed, 34)
        owner.write_decisions(folder / f"people/p{seed:04}/decisions.csv", owner.fixes[:1200:2])
    (folder / "contacts.pl").write_text(CONTACTS + "time_zone('UTC').\n")


def company(folder: Path, decisions: int, size: int = 400, slips: float = 0) -> None:
    """knowledge.pl with `size` staff and 1,000 files, policy.pl, and log.csv, of which a third
    allows. A share `slips` of the labels is wrong."""
    dice, clumsy = Random(1), Random(2)
    staff = {f"u{n}": (dice.randrange(8), dice.randrange(12)) for n in range(size)}
    files = {f"f{n}": (dice.randrange(8), dice.randrange(12)) for n in range(1000)}
    rules = {(role, dice.choice(ACTIONS), dice.randrange(8)): role % 2 for role in [*range(8)] * 2}
    (folder / "knowledge.pl").write_text(
        "".join(
            f"is_a({name}, {stem}{kind}). team({name}, t{team}).\n"
            for stem, names in (("role", staff), ("kind", files))
            for name, (kind, team) in names.items()
        )
        + "".join(f"is_a(role{n}, staff). is_a(kind{n}, file).\n" for n in range(8))
    )
    (folder / "policy.pl").write_text(
        "".join(
            f"policy(allow, S, {action}, _, R, _) :- is_a(S, role{role}), is_a(R, kind{kind})"
            + (", team(S, T), team(R, T).\n" if own_team else ".\n")
            for (role, action, kind), own_team in rules.items()
        )
    )
    users, resources = list(staff), list(files)
    with open(folder / "log.csv", "w") as log:
        log.write("decision,subject,action,resource\n")
        for row in range(decisions):
            allowed = None
            while allowed != (row % 3 == 0):
                user, action, file = map(dice.choice, (users, ACTIONS, resources))
                own_team = rules.get((staff[user][0], action, files[file][0]))
                allowed = own_team == 0 or own_team == 1 and staff[user][1] == files[file][1]
            allowed ^= clumsy.random() < slips
            log.write(f"{'allow' if allowed else 'deny'},{user},{action},{file}\n")


def rulebook(folder: Path, rules: int) -> None:
    """knowledge.pl with ten entities a rule, old.pl, and new.pl with one rule in twenty redrawn."""
    dice, classes = Random(1), rules // 5
    lines = ["time_zone('Europe/Vienna')."]
    for stem in "sr":
        lines += [f"is_a({stem}c{n}, {stem}c{(n - 1) // 5})." for n in range(1, classes)]
        lines += [
            f"is_a({stem}{n}, {stem}c{dice.randrange(classes)}). team({stem}{n}, t{n % 50})."
            for n in range(5 * rules)
        ]
    for n in range(20):
        box = f"box({48 + n / 100:.2f}, 16.3, {48.03 + n / 100:.2f}, 16.5)"
        lines.append(f"cuboid(site{n}, {box}, weekly([mon, wed, fri], {n}:00, {n + 4}:00)).")
    (folder / "knowledge.pl").write_text("\n".join(lines))

    def rule() -> str:
        body = [f"is_a({v}, {v.lower()}c{dice.randrange(1, classes)})" for v in "SR"]
        body += dice.choice(
            [[], [], ["team(S, T), team(R, T)"], [f"inside(C, site{dice.randrange(20)})"]]
        )
        head = f"{dice.choices(['allow', 'deny'], [9, 1])[0]}, S, {dice.choice(ACTIONS)}, _, R, _"
        return f"policy({head}{', C' * ('inside' in body[-1])}) :- {', '.join(body)}.\n"

    old = [rule() for _ in range(rules)]
    (folder / "old.pl").write_text("".join(old))
    (folder / "new.pl").write_text("".join(rule() if dice.random() < 0.05 else r for r in old))


def shaped_rules(folder: Path, rules: int) -> None:
    """knowledge.pl, limits.pl and patterns.pl. No two rules share a limit, network or pattern."""
    dice = Random(1)
    (folder / "knowledge.pl").write_text("".join(f"is_a(u{n}, c{n % 40}).\n" for n in range(400)))
    tests = dict(
        limits=lambda n: f"attribute(C, amount, V), V =< {dice.randrange(10**5)}, "
        f"attribute(C, ip, I), in_network(I, '10.{n // 256}.{n % 256}.0/24'), R = r{n % 50}",
        patterns=lambda n: f"matches(R, '/p{n}/{dice.choice(['{number}', '**', '{name}/edit'])}')",
    )
    for name, test in tests.items():
        context = ", C" * (name == "limits")
        (folder / f"{name}.pl").write_text(
            "".join(
                f"policy({dice.choices(['allow', 'deny'], [3, 1])[0]}, S, {dice.choice(ACTIONS)}, "
                f"_, R, _{context}) :- is_a(S, c{dice.randrange(40)}), {test(n)}.\n"
                for n in range(rules)
            )
        )


def trains(folder: Path, examples: int) -> None:
    """trains.b, .f and .n: eastbound if a car is short and closed, or double on three wheels."""
    dice = Random(1)
    traits = ["short", "closed", "jagged", "double"]
    background = [":- modeh(1, east(+train)).", ":- modeb(*, car(+train, -car))."]
    background += [":- modeb(1, wheels(+car, #int)).", ":- modeb(1, load(+car, #shape))."]
    background += [f":- modeb(1, {trait}(+car))." for trait in traits]
    labelled: dict[bool, list[str]] = {True: [], False: []}
    for train in range(examples):
        east = False
        for car in (f"c{train}_{n}" for n in range(dice.randint(2, 4))):
            own, wheels = [t for t in traits if dice.random() < 0.4], dice.choice([2, 2, 3])
            background += [f"car(t{train}, {car}).", f"wheels({car}, {wheels})."]
            background += [f"load({car}, {dice.choice(['circle', 'square', 'triangle'])})."]
            background += [f"{trait}({car})." for trait in own]
            east |= own[:2] == ["short", "closed"] or wheels == 3 and "double" in own
        labelled[east].append(f"east(t{train}).")
    for suffix, lines in dict(b=background, f=labelled[True], n=labelled[False]).items():
        (folder / f"trains.{suffix}").write_text("\n".join(lines) + "\n")


def takeout(folder: Path, megabytes: int) -> None:
    """Records.json as Google Takeout lays it out, with an activity in every third record."""
    dice, time = Random(1), datetime(2014, 1, 1)

    def layout(**more: object) -> str:
        record = dict(latitudeE7="@", longitudeE7="@", accuracy=20, **more)
        record |= dict(source="WIFI", deviceTag=1234567, timestamp="%sZ")
        return json.dumps(record, indent=2).replace('"@"', "%d").replace("\n", "\n  ")

    guesses = [dict(type=kind, confidence=25) for kind in ("STILL", "ON_FOOT", "IN_VEHICLE")]
    layouts = [layout(), layout(), layout(activity=[dict(activity=guesses)] * 2)]
    with open(folder / "Records.json", "w") as file:
        size = file.write('{\n  "locations": [')
        for count in range(10**9):
            time += timedelta(seconds=60)
            fields = 482_000_000 + dice.getrandbits(16), 164_000_000 + dice.getrandbits(16)
            size += file.write(
                ", " * (count > 0) + layouts[count % 3] % (*fields, time.isoformat())
            )
            if size >= megabytes * 10**6:
                break
        file.write("]\n}\n")


def audit_log(folder: Path, events: int) -> None:
    """knowledge.pl, and audit.log.gz as Kubernetes writes it at the level Metadata: 200 accounts
    of four kinds work in the namespaces of 20 teams, and one request in twenty is a stray."""
    dice = Random(1)
    verbs = ["get", "list", "watch", "create", "update", "delete"]
    resources = ["pods", "services", "secrets", "configmaps", "events", "endpoints", "leases"]
    every = [(verb, resource) for verb in verbs for resource in resources]
    rights = [dice.sample(every, 6) for _ in range(4)]
    accounts = [f"system:serviceaccount:team{n % 20}:app{n}" for n in range(200)]
    (folder / "knowledge.pl").write_text(
        "".join(
            f"is_a('{name}', kind{n // 50}). team('{name}', team{n % 20}).\n"
            for n, name in enumerate(accounts)
        )
    )
    time = "2026-03-02T10:00:00.000000Z"
    event = dict(kind="Event", apiVersion="audit.k8s.io/v1", level="Metadata", auditID="%036x")
    event |= dict(stage="ResponseComplete", requestURI="/api/v1/namespaces/team%d/%s", verb="%s")
    event |= dict(user=dict(username="%s", groups=["system:serviceaccounts"]))
    event |= dict(sourceIPs=["192.0.2.7"], userAgent="kubectl/v1.31.0 (linux/amd64)")
    event |= dict(objectRef=dict(resource="%s", namespace="team%d", apiVersion="v1"))
    event |= dict(requestReceivedTimestamp=time, stageTimestamp=time)
    event |= dict(annotations={"authorization.k8s.io/decision": "%s"})
    line = json.dumps(event, separators=(",", ":")) + "\n"
    with gzip.open(folder / "audit.log.gz", "wt", compresslevel=1) as log:
        for number in range(events):
            n, is_stray = dice.randrange(200), dice.random() < 0.05
            team = dice.choice([n % 20, dice.randrange(20)]) if is_stray else n % 20
            verb, resource = dice.choice(every if is_stray else rights[n // 50])
            allowed = team == n % 20 and (verb, resource) in rights[n // 50]
            request = team, resource, verb, accounts[n], resource, team
            log.write(line % (number, *request, "allow" if allowed else "forbid"))


def api_log(folder: Path, requests: int) -> None:
    """Requests for paths that seldom recur, with a title, an amount and an address."""
    random, titles = Random(1), ["clerk", "manager", "auditor", "analyst"]
    (folder / "knowledge.pl").write_text("".join(f"is_a(u{n}, staff).\n" for n in range(400)))
    rows = ["decision,subject,action,resource,title,amount,ip"]
    for _ in range(requests):
        user, amount, net = random.randrange(400), random.randrange(10_000), random.randrange(4)
        action, kind = random.choice(["GET", "POST"]), random.choice(["orders", "bills", "staff"])
        title = titles[user % 4]
        allowed = {
            ("GET", "orders"): net == 1,
            ("POST", "orders"): title == "clerk" and amount <= 2_000,
            ("GET", "bills"): title in ("auditor", "manager"),
        }.get((action, kind))
        path = f"/api/{kind}/{random.randrange(10**6)}"
        address = f"10.{net}.{random.randrange(256)}.{random.randrange(256)}"
        effect = "allow" if allowed else "deny"
        rows.append(f"{effect},u{user},{action},{path},{title},{amount},{address}")
    (folder / "log.csv").write_text("\n".join(rows) + "\n")


def listed_names(folder: Path, names: int) -> None:
    """policy.pl, with one rule that lists them all."""
    listed = ", ".join(f"user{n}" for n in range(names))
    (folder / "policy.pl").write_text(f"policy(allow, X, _, _, _, _) :- member(X, [{listed}]).\n")


def wide_table(folder: Path, columns: int) -> None:
    """staff.csv, with twenty rows."""
    rows = [["name", *(f"trait{n}" for n in range(columns))]]
    rows += [[f"user{row}", *(f"v{row * n % 7}" for n in range(columns))] for row in range(20)]
    (folder / "staff.csv").write_text("".join(",".join(row) + "\n" for row in rows))


def many_facts(folder: Path, facts: int) -> None:
    """knowledge.pl: classes, names and numbers, a person at a time."""
    (folder / "knowledge.pl").write_text(
        "".join(
            f"is_a(user{n}, role{n % 50}).\nteam(user{n}, t{n % 500}).\n"
            f"site(user{n}, 'Site {n % 20}').\nyears(user{n}, {n % 40}).\n"
            for n in range(facts // 4)
        )
    )


def long_periods(folder: Path, periods: int) -> None:
    """periods.csv, in which each subject is allowed for a year, and policy.pl, which refuses all."""
    rows = (f"allow,user{n},2025-01-01,2025-12-31\n" for n in range(periods))
    (folder / "periods.csv").write_text("decision,subject,from,to\n" + "".join(rows))
    (folder / "policy.pl").write_text("time_zone('UTC').\npolicy(allow, mum, _, _, _, _).\n")
