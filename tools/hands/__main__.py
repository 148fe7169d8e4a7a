"""`make hands`: taps and leaning over each overlay and supply, held to their targets."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from typing import Any

from marblepush.common import runtimes
from marblepush.common.cores import cores
from marblepush.sim.chips.hands import SUPPLIES
from tools.hands import leaning, taps

BUILDS = tuple(product(("revision-a", "opal-3mm", "revision-b"), SUPPLIES))
MOST_MISSED = 1 / 1000
MOST_WRONG = 1 / 10_000


def run(module: str, *arguments: object) -> Any:
    with runtimes.start(runtimes.choose(None), module, *map(str, arguments)) as process:
        said = process.communicate()[0]
    if process.returncode:
        raise SystemExit(said)
    return json.loads(said)


def for_each(builds: Sequence[tuple[str, str]], job: Callable[[str, str], Any]) -> list[Any]:
    def reported(build: tuple[str, str]) -> Any:
        result = job(*build)
        print(*build, result, flush=True)
        return result

    with ThreadPoolExecutor(cores()) as pool:
        return list(pool.map(reported, builds))


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--taps", type=int, default=100_000, help="in all")
    parser.add_argument("--minutes", type=float, default=60, help="of leaning, on each build")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--first-release", default="", help="its `firmware`, as an absolute path")
    parser.add_argument("--weekend", action="store_true", help="in place of the circuit boards")
    options = parser.parse_args()
    builds = tuple(product(("weekend",), SUPPLIES)) if options.weekend else BUILDS

    def seed(*build: str) -> int:
        return int(options.seed * len(builds) + builds.index(build))

    share, total = -(-options.taps // len(builds)), Counter[str]()
    for counts in for_each(
        builds,
        lambda *build: run(taps.__name__, *build, seed(*build), share, options.first_release),
    ):
        total.update(counts)
    print("in all", dict(total))
    missed = total[taps.LOST] + total[taps.REFUSED]
    good = missed <= MOST_MISSED * total.total() and total[taps.WRONG] <= MOST_WRONG * total.total()
    if options.first_release or not options.minutes:
        return good
    hours = for_each(
        builds, lambda *build: run(leaning.__name__, *build, seed(*build), options.minutes)
    )
    return good and not any(hour["lost"] for hour in hours)


if __name__ == "__main__":
    sys.exit(not main())
