"""Lets the monkey loose, a shard for each seed. A run that is stopped goes on where it was."""

import argparse
import hashlib
import json
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pushboard
from marblepush import sim
from marblepush.common.errors import UserError
from tools.monkey.games import ADDED
from tools.monkey.shards import ShardError, events_in, missed, run_shard


def main() -> None:
    parser = argparse.ArgumentParser(prog="make monkey", description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="of the first shard")
    parser.add_argument("--shards", type=int, default=50)
    parser.add_argument("--events", type=int, default=20_000, help="in each shard, at least")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--folder", type=Path, default=Path("build/monkey"), help="for its files")
    parser.add_argument("--repeat", type=Path, metavar="SCRIPT", help="of a failure, with its seed")
    options = parser.parse_args()
    try:
        if options.repeat:
            run_shard(options.seed, options.repeat.absolute())
            print("The script plays through.")
        else:
            _run(options)
    except (ShardError, UserError, OSError) as error:
        sys.exit(str(error))


def _run(options: argparse.Namespace) -> None:
    folder = options.folder / f"{_fingerprint()}-{options.events}"
    folder.mkdir(parents=True, exist_ok=True)
    seeds = range(options.seed, options.seed + options.shards)
    pool = ThreadPoolExecutor(options.jobs)
    try:
        shards = list(pool.map(lambda seed: _shard(seed, options.events, folder), seeds))
    finally:
        pool.shutdown(cancel_futures=True)
    counts = sum(filter(None, shards), Counter[str]())
    for name, count in sorted(counts.items()):
        print(f"{count:>10,}  {name}")
    print(f"{events_in(counts):>10,}  events, in {len(seeds) - shards.count(None)} sound shards")
    if None in shards:
        sys.exit(f"{shards.count(None)} of {len(seeds)} shards failed")
    if missed(counts):
        sys.exit("never reached: " + ", ".join(missed(counts)))


def _shard(seed: int, events: int, folder: Path) -> Counter[str] | None:
    checkpoint = folder / f"{seed}.json"
    if checkpoint.exists():
        return Counter(json.loads(checkpoint.read_text()))
    try:
        counts = run_shard(seed, events)
    except ShardError as error:
        script = folder / f"{seed}.script"
        script.write_text("\n".join(error.script) + "\n")
        repeat = f'make monkey ARGS="--seed {seed} --repeat {script}"'
        print(f"Seed {seed} fails after:", *error.script[-12:], error, repeat, sep="\n", flush=True)
        return None
    draft = checkpoint.with_suffix(".draft")
    draft.write_text(json.dumps(counts))
    draft.replace(checkpoint)
    print(f"seed {seed}: {events_in(counts):,} events", flush=True)
    return counts


def _fingerprint() -> str:
    """Of all the code that a shard runs, so that no checkpoint outlives an edit."""
    digest = hashlib.sha256(b"".join(Path(path).read_bytes() for path in ADDED.values()))
    for file in (pushboard.__file__, sim.__file__, __file__):
        for path in sorted(Path(file).parent.rglob("*")):
            if path.suffix in (".py", ".txt"):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


if __name__ == "__main__":
    main()
