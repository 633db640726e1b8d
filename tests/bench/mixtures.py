#!/usr/bin/python3
"""Times a sweep of 1 to 9 diagonal components in tacit, scikit-learn and mclust, side by side.

Needs Debian's python3-sklearn and r-cran-mclust. Each figure is the CPU time of the fit alone.
Exits 1 unless tacit takes at most a tenth of the time of each, at a BIC at most 0.1% worse.
"""
import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from measure import print_heading, print_row

# Idle BLAS threads spin, which would count against the peers.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import numpy as np  # noqa: E402
from sklearn.mixture import GaussianMixture  # noqa: E402

MAX_COMPONENTS = 9


class Result(NamedTuple):
    seconds: float
    bic: float
    components: int


def clusters(random: np.random.Generator, count: int, spread: float) -> np.ndarray:
    """Six Gaussians of unequal weight and shape, whose means lie within `spread`."""
    which = random.choice(6, count, p=random.dirichlet(np.full(6, 3.0)))
    means, deviations = random.uniform(0, spread, (6, 3)), random.uniform(0.5, 2, (6, 3))
    return random.normal(means[which], deviations[which])


def movements(random: np.random.Generator, count: int) -> np.ndarray:
    """Metres north, metres east and hour of the week: five places and the roads between them."""
    places = random.uniform(0, 3000, (5, 2))
    hour = random.uniform(0, 168, count)
    at_work = (hour % 24 > 9) & (hour % 24 < 17) & (hour < 120)
    place = np.where(at_work, 1, random.choice([0, 2, 3, 4], count, p=[0.8, 0.1, 0.06, 0.04]))
    along = np.where(random.random(count) < 0.05, random.random(count), 0)[:, None]
    position = (
        places[place] * (1 - along) + places[0] * along + 15 * random.standard_t(4, (count, 2))
    )
    return np.column_stack([position, hour])


SHAPES: dict[str, Callable[[np.random.Generator, int], np.ndarray]] = {
    "separate": lambda random, count: clusters(random, count, 50),
    "overlapping": lambda random, count: clusters(random, count, 8),
    "movements": movements,
}


def reported(*command: str | Path, points: Path) -> Result:
    """Runs a program that reads the file named by $POINTS and prints a result."""
    done = subprocess.run(
        command,
        env=os.environ | {"POINTS": str(points)},
        check=True,
        text=True,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
    )
    seconds, bic, components = done.stdout.split()
    return Result(float(seconds), float(bic), int(components))


def tacit(program: Path, points: Path) -> Result:
    goal = f"""getenv('POINTS', File), csv_read_file(File, Rows),
        findall(Point, (member(Row, Rows), Row =.. [_|Point]), Points), garbage_collect,
        statistics(process_cputime, Start),
        gmm_fit(Points, Mixture, [max_components({MAX_COMPONENTS}), bic(Bic)]),
        statistics(process_cputime, End),
        Seconds is End - Start, length(Mixture, Count), format('~w ~w ~w~n', [Seconds, Bic, Count])"""
    return reported(program, "repl", "-g", goal, points=points)


def mclust(points: Path) -> Result:
    script = f"""suppressMessages(library(mclust)); set.seed(1)
        x <- read.csv(Sys.getenv("POINTS"), header = FALSE)
        t <- system.time(m <- Mclust(x, G = 1:{MAX_COMPONENTS}, modelNames = "VVI", verbose = FALSE))
        cat(t[1] + t[2], format(-m$bic, digits = 15), m$G)"""
    return reported("Rscript", "-e", script, points=points)


def scikit_learn(points: np.ndarray) -> Result:
    start = time.process_time()
    bic, count = min(
        (
            GaussianMixture(count, covariance_type="diag", random_state=0).fit(points).bic(points),
            count,
        )
        for count in range(1, MAX_COMPONENTS + 1)
    )
    return Result(time.process_time() - start, bic, count)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tacit", type=Path, default=Path("build/tacit"))
    parser.add_argument("--points", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    met = True
    print_heading("points", "fitted by", "CPU seconds", "times tacit's", "BIC", "components")
    for shape, generate in SHAPES.items():
        points = generate(np.random.default_rng(args.seed), args.points)
        with tempfile.NamedTemporaryFile(suffix=".csv") as file:
            path = Path(file.name)
            np.savetxt(path, points, delimiter=",")
            ours = tacit(args.tacit.resolve(), path)
            peers = {"scikit-learn": scikit_learn(points), "mclust": mclust(path)}
        for name, result in ({"tacit": ours} | peers).items():
            ratio = result.seconds / ours.seconds
            print_row(
                [
                    shape,
                    name,
                    f"{result.seconds:.2f}",
                    f"{ratio:.0f}",
                    f"{result.bic:,.0f}",
                    result.components,
                ]
            )
        met &= all(
            10 * ours.seconds <= peer.seconds and ours.bic <= peer.bic + abs(peer.bic) / 1000
            for peer in peers.values()
        )
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
