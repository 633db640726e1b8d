"""What the benchmarks share: running a command for its cost, and printing a table."""
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


class Run(NamedTuple):
    output: str
    seconds: float
    cpu_seconds: float
    megabytes: float


def run(*command: object, cwd: Path | None = None, findings: bool = False) -> Run:
    """Runs a command that must succeed, or with `findings` may exit 1 as tacit does for those."""
    # A child's peak memory starts from its parent's, so GNU time stands between.
    with tempfile.NamedTemporaryFile("r") as peak:
        before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
        done = subprocess.run(
            ["time", "--quiet", "--format=%M", f"--output={peak.name}", *map(str, command)],
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
        )
        after, seconds = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic() - start
        if done.returncode not in ((0, 1) if findings else (0,)):
            raise SystemExit(f"{command} failed: {done.stderr}")
        cpu_seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        return Run(done.stdout, seconds, cpu_seconds, int(peak.read()) / 1024)


def print_heading(*columns: str) -> None:
    print_row(columns)
    print("|---" * len(columns) + "|")


def print_row(cells: Iterable[object]) -> None:
    """One row of a Markdown table."""
    print(
        "|",
        " | ".join(f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in cells),
        "|",
        flush=True,
    )
