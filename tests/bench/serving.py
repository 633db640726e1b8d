#!/usr/bin/env python3
"""Measures `tacit serve` on loopback with wrk: beside OPA, with many owners, and over time.
Also times each route of a household, at a usual size and at ten times that."""
import argparse
import contextlib
import hashlib
import itertools
import json
import os
import random
import secrets
import shutil
import socket
import sqlite3
import subprocess
import tempfile
import threading
import time
import urllib.error
import urllib.request
from base64 import b64encode
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import workloads
from measure import print_heading, print_row, run

EVALUATION = "/access/v1/evaluation"

OWNER = """cuboid(clinic, box(52.35, 4.91, 52.36, 4.92), always).
policy(allow, X, see, _, location, _) :- is_a(X, friend).
policy(deny, _, see, _, location, _, C) :- inside(C, clinic).
"""

# Sends each line of a file in turn, with a new number for each @, and counts the wrong replies.
SCRIPT = """
local bodies, sent, threads = {}, 0, {}
wrong = 0
function setup(thread) table.insert(threads, thread) end
function init(words)
  for line in io.lines(words[1]) do table.insert(bodies, line) end
  expected, stem = words[2], words[3]
end
function request()
  sent = sent + 1
  return wrk.format("POST", nil, nil, (bodies[sent % #bodies + 1]:gsub("@", stem .. sent)))
end
function response(status, headers, body)
  if status ~= 200 or not body:find(expected, 1, true) then wrong = wrong + 1 end
end
function done(summary, latency)
  local errors = summary.errors
  io.write(string.format("\\n%d %d %d %d %d\\n", summary.requests, summary.duration,
    latency:percentile(50), latency:percentile(99),
    threads[1]:get("wrong") + errors.connect + errors.read + errors.write + errors.timeout))
end
"""


def clinic(rng: random.Random) -> tuple[str, list[dict[str, str]]]:
    """A policy of 21 rules about 1,000 people and 1,000 records, and requests to it."""
    lines = [f"is_a(user{i}, role{i % 20}). ward(user{i}, w{i % 7})." for i in range(1000)]
    lines += [f"is_a(record{i}, kind{i % 10}). ward(record{i}, w{i % 7})." for i in range(1000)]
    for i in range(20):
        ward = ", ward(X, W), ward(R, W)" if i % 2 else ""
        lines.append(
            f"policy(allow, X, {'write' if i % 3 == 0 else 'read'}, _, R, _) :- "
            f"is_a(X, role{i}), is_a(R, kind{i % 10}){ward}."
        )
    lines.append("policy(deny, X, _, _, R, _) :- is_a(X, role4), ward(R, w3).")
    requests = []
    for _ in range(2000):
        user = rng.randrange(1000)
        record = rng.choice([rng.randrange(1000), rng.randrange(100) * 10 + user % 10])
        action = rng.choice(["read", "read", "write"])
        requests.append({"subject": f"user{user}", "action": action, "resource": f"record{record}"})
    return "\n".join(lines) + "\n", requests


def entities(subject: str, action: str, resource: str, **context: object) -> dict[str, object]:
    return {
        "subject": {"type": "user", "id": subject},
        "action": {"name": action},
        "resource": {"type": "record", "id": resource},
        "context": context,
    }


def post(url: str, body: object, authorization: str):
    """With no body it is a GET, and with bytes a PUT."""
    headers = {"Content-Type": "application/json", "Authorization": authorization}
    method = "GET" if body is None else "PUT" if isinstance(body, bytes) else "POST"
    data = json.dumps(body).encode() if method == "POST" else body
    request = urllib.request.Request(url, data, headers, method=method)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
        return json.load(reply) if "json" in reply.headers["Content-Type"] else reply.read()


def family_files(pid: int, name: str) -> Iterator[str]:
    """A file of /proc, for a process and for each of its children."""
    for each in [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]:
        with contextlib.suppress(OSError):  # A worker may end meanwhile.
            yield Path(f"/proc/{each}/{name}").read_text()


def megabytes(pid: int) -> float:
    """The proportional set size, since the processes share much."""
    lines = "".join(family_files(pid, "smaps_rollup")).splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024


def cpu_seconds(pid: int) -> float:
    """In user and system mode, with that of the children who have ended."""
    ticks = [int(field) for stat in family_files(pid, "stat") for field in stat.split()[13:17]]
    return sum(ticks) / os.sysconf("SC_CLK_TCK")


class Bench:
    def __init__(self, options: argparse.Namespace, folder: Path):
        self.options, self.folder, self.rounds = options, folder, itertools.count()
        self.policy, self.requests = clinic(random.Random(1))
        (folder / "policy.pl").write_text(self.policy)
        (folder / "script.lua").write_text(SCRIPT)
        self.bearer = "Bearer " + self.tacit("login", "wrk", "--logins", "logins", "--service")

    def tacit(self, *words: str) -> str:
        command = [self.options.tacit, *words]
        return subprocess.check_output(command, cwd=self.folder, text=True).strip()

    @contextlib.contextmanager
    def running(self, *command: object) -> Iterator[subprocess.Popen]:
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, text=True) as child:
            try:
                yield child
            finally:
                child.terminate()

    @contextlib.contextmanager
    def serving(self, *words: str) -> Iterator[tuple[str, int]]:
        with self.running(self.options.tacit, "serve", "--logins", "logins", *words) as server:
            yield server.stdout.readline().strip(), server.pid

    def load(self, url: str, bodies: list, expected: str) -> tuple[int, int, float, float, int]:
        """Requests; requests a second; the median and 99th percentile in ms; wrong replies."""
        (self.folder / "bodies").write_text("".join(json.dumps(body) + "\n" for body in bodies))
        command = ["wrk", "-t1", f"-c{self.options.connections}", f"-d{self.options.seconds}"]
        command += ["-H", f"Authorization: {self.bearer}", "-H", "Content-Type: application/json"]
        command += ["-s", "script.lua", url, "--", "bodies", expected, f"{next(self.rounds)}x"]
        output = subprocess.check_output(command, cwd=self.folder, text=True)
        count, micros, median, tail, wrong = map(int, output.splitlines()[-1].split())
        return count, round(count / micros * 1e6), median / 1000, tail / 1000, wrong

    def speed(self) -> None:
        self.tacit("export", "--kb", "policy.pl", "--to", "rego", "-o", "rego")
        self.tacit("init", "workspace", "--kb", "policy.pl")
        with socket.create_server(("127.0.0.1", 0)) as free:
            address = f"127.0.0.1:{free.getsockname()[1]}"
        opa_url = f"http://{address}/v1/data/tacit/allow"
        opa = [self.options.opa, "run", "--server", "--skip-version-check", "--log-level=error"]
        inputs = [{"input": request} for request in self.requests]
        bodies = [entities(**request) for request in self.requests]
        print_heading("server", "requests a second", "median ms", "99th ms", "errors", "MB")
        with self.running(*opa, f"--addr={address}", "rego") as server:
            while server.poll() is None:
                with contextlib.suppress(urllib.error.URLError):
                    expected = [post(opa_url, body, "")["result"] for body in inputs[:300]]
                    break
                time.sleep(0.1)
            print_row(
                ["OPA", *self.load(opa_url, inputs, "result")[1:], round(megabytes(server.pid))]
            )
        for name, words in [("--kb", ["--kb", "policy.pl"]), ("-C", ["-C", "workspace"])]:
            with self.serving(*words) as (url, pid):
                found = [post(url + EVALUATION, body, self.bearer) for body in bodies[:300]]
                assert [reply["decision"] for reply in found] == expected and any(expected)
                figures = self.load(url + EVALUATION, bodies, '{"rule"')[1:]
                print_row([f"tacit serve {name}", *figures, round(megabytes(pid))])

    def household(self, count: int) -> list[str]:
        """Each owner shares with the five who come before them. Returns their authorizations."""
        if not (self.folder / "empty").exists():
            self.tacit("init", "empty")
        logins, authorizations = (self.folder / "logins").read_text(), []
        shutil.rmtree(self.folder / f"family{count}", ignore_errors=True)
        for i in range(count):
            folder = self.folder / f"family{count}/owner{i}"
            shutil.copytree(self.folder / "empty", folder)
            friends = [f"is_a(owner{(i - step) % count}, friend).\n" for step in range(1, 6)]
            (folder / "policy.pl").write_text("".join(friends) + OWNER)
            secret = secrets.token_hex(16)
            logins += f"person {hashlib.sha256(secret.encode()).hexdigest()} owner{i}\n"
            authorizations.append("Basic " + b64encode(f"owner{i}:{secret}".encode()).decode())
        (self.folder / f"family{count}/logins.txt").write_text(logins)
        return authorizations

    def owners(self) -> None:
        print_heading(
            "owners",
            "CPU ms a post",
            "replies that lack a friend",
            "AuthZEN requests a second",
            "wrong",
            "MB",
        )
        for count in [10, 100, self.options.owners]:
            print_row([count, *self.post_among(count)])

    def post_among(self, count: int) -> list[float]:
        """After a first post of each, phones post at random, thirty at once."""
        logins, clock = self.household(count), itertools.count(int(time.time()) - 100_000)
        place = {"lat": 52.37, "lon": 4.89}
        with self.running(self.options.tacit, "serve", "--each", f"family{count}") as server:
            url = server.stdout.readline().strip()

            def friends_shown(login: str) -> int:
                fix = {"_type": "location", "tst": next(clock), "acc": 10, **place}
                return sum("lat" in message for message in post(f"{url}/owntracks", fix, login))

            posters = random.Random(1).choices(logins, k=2000)
            with ThreadPoolExecutor(30) as phones:
                list(phones.map(friends_shown, logins))
            time.sleep(2)
            start = cpu_seconds(server.pid)
            with ThreadPoolExecutor(30) as phones:
                lacking = sum(shown != 5 for shown in phones.map(friends_shown, posters))
            time.sleep(2)  # The last of the activity is written.
            each = (cpu_seconds(server.pid) - start) / len(posters) * 1000
            bodies = [
                entities(f"owner{(i - 1) % count}", "see", "location", target=f"owner{i}", **place)
                for i in range(count)
            ]
            _, rate, _, _, wrong = self.load(url + EVALUATION, bodies, '"decision":true')
            return [round(each, 1), lacking, rate, wrong, round(megabytes(server.pid))]

    def routes(self) -> None:
        print_heading("route or command", "CPU seconds", "tenfold")
        usual, tenfold = (dict(self.route_costs(100 * times)) for times in (1, 10))
        for name in usual:
            print_row([f"`{name}`", usual[name], tenfold[name]])

    def busy_owner(self, folder: Path, count: int) -> None:
        """`count` versions and entries of activity, a tenth as many questions, half as many
        contacts again, and a hundred times as many decisions and fixes."""
        workloads.sharing(self.folder, 100 * count)
        shutil.copy(self.folder / "contacts.pl", folder / "knowledge.pl")
        with open(folder / "policy.pl", "a") as policy:
            policy.writelines(f"is_a('Sam {n}', friend).\n" for n in range(count * 3 // 2))
        self.tacit("-C", folder, "record", "decisions.csv", "fixes.csv")
        text, now = (folder / "policy.pl").read_bytes(), int(time.time())
        columns = "subject, action, target, resource, attributes, time, lat, lon, recorded"
        request = f"?, 'see', 'owner0', 'location', '{{}}', {now}, 48.2, 16.4, {now}"
        names = [(f"owner{n}",) for n in range(count)]
        with contextlib.closing(sqlite3.connect(folder / "tacit.db")) as database, database:
            database.executemany(
                "INSERT INTO versions (event, summary, text) VALUES ('hand', 'By hand.', ?)",
                [(text + b"is_a(guest%d, friend).\n" % n,) for n in range(count)],
            )
            database.executemany(
                f"INSERT INTO accesses ({columns}, effect, times) VALUES ({request}, 'allow', 1)",
                names,
            )
            database.executemany(
                f"INSERT INTO asks ({columns}, locating) VALUES ({request}, 1)",
                names[1 : count // 10],
            )

    def route_costs(self, count: int) -> Iterator[tuple[str, float]]:
        family, login = f"family{count}", self.household(count)[0]
        self.busy_owner(self.folder / family / "owner0", count)
        contacts = [f"Sam {n}" for n in range(count * 3 // 2)]
        cards = "".join(f"BEGIN:VCARD\nVERSION:3.0\nFN:{name}\nEND:VCARD\n" for name in contacts)
        moves = {
            key: [[name, circle] for name in contacts]
            for key, circle in (("leave", "friend"), ("join", "work"))
        }
        views = "policy evidence history accesses waiting questions findings files visits interview"
        with self.running(self.options.tacit, "serve", "--each", family) as server:
            url = server.stdout.readline().strip()

            def cost(path: str, body: object = None) -> tuple[str, float]:
                if isinstance(body, dict) and "version" in body:
                    body["version"] = post(f"{url}/policy", None, login)["version"]
                start = cpu_seconds(server.pid)
                post(f"{url}/{path}", body, login)
                return "/" + path.split("?")[0], cpu_seconds(server.pid) - start

            yield from map(cost, [*views.split(), "offers", "account", "sharing", "map"])
            yield cost("download")
            yield cost("decide", {"request": {"subject": "Sam 1", "action": "see"}})
            yield cost("locate", {"owner": "owner1"})
            yield cost("share", {"with": "owner9", "seconds": 600})
            yield cost("questions/1", {"answer": "always"})
            yield cost("contacts?name=book.vcf", cards.encode())
            yield cost("records?name=more.csv", (self.folder / "decisions.csv").read_bytes())
            yield cost("preview", {"people": moves})
            yield cost("edit", {"people": moves, "version": None})
            yield cost("comparison?from=undo&to=3")
            yield cost("undo", {"version": None})
            yield cost("pause", {"seconds": 600})
            yield cost("settings", {"keep_days": 30})
        for command in [
            f"-C {family}/owner0 history",
            f"-C {family}/owner0 forget --subject guest1",
            f"invite newcomer --each {family}",
            f"backup --each {family} -o backup.tar.gz",
            f"remove owner{count - 1} --each {family}",
        ]:
            words = command.split()
            name = words[2] if words[0] == "-C" else words[0]
            yield name, run(self.options.tacit, *words, cwd=self.folder).cpu_seconds

    def endurance(self) -> None:
        """Each request has new names, and is allowed only by a policy that has loaded whole."""
        policy = self.policy + "policy(allow, _, open, _, R, _, C) :- attribute(C, tag, T), "
        policy += "matches(R, '/files/{name}', [T]).\n"
        file = self.folder / "changing.pl"
        file.write_text(policy)
        bodies = [entities("guest@", "open", "/files/@", tag="@")]
        stop = threading.Event()

        def rewrite() -> None:
            while not stop.wait(0.5):
                file.write_text(f"% {time.time()}\n{policy}")

        def stretch(label: str, total: int) -> None:
            sent = wrong = 0
            while sent < total:
                count, rate, _, tail, errors = self.load(url + EVALUATION, bodies, ":true,")
                sent, wrong = sent + count, wrong + errors
            stop.set()
            time.sleep(1)
            print_row([label, sent, rate, tail, wrong, megabytes(pid)])

        print_heading("then", "requests", "requests a second", "99th ms", "wrong", "MB")
        with self.serving("--kb", "changing.pl") as (url, pid):
            stretch("warming up", 1)
            stretch("one policy", self.options.requests)
            stop.clear()
            threading.Thread(target=rewrite, daemon=True).start()
            stretch("rewritten twice a second", self.options.requests // 10)


def main() -> None:
    parts = ["speed", "owners", "routes", "endurance"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=parts, help=", ".join(parts))
    parser.add_argument("--tacit", type=lambda path: Path(path).resolve(), default="build/tacit")
    parser.add_argument(
        "--opa", type=lambda path: Path(path).resolve(), default="build/peers/bin/opa"
    )
    parser.add_argument("--seconds", type=int, default=5, help="for each run of wrk")
    parser.add_argument("--connections", type=int, default=16)
    parser.add_argument("--owners", type=int, default=1000)
    parser.add_argument("--requests", type=int, default=1_000_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder))
        for part in options.parts:
            getattr(bench, part)()
            print()


if __name__ == "__main__":
    main()
