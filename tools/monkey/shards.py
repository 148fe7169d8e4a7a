"""Runs one shard of the monkey's work on MicroPython, and keeps its script if it fails."""

import json
import tempfile
import threading
from collections import Counter
from pathlib import Path

from marblepush.common import runtimes
from pushboard.core.opponents import OPPONENTS
from tools.monkey import worker
from tools.monkey.games import GAMES, PASTIMES

_PATIENCE_S = 1200

# What a run must have reached to be worth anything.
LANDMARKS = (
    *worker.EVENTS,
    *(f"{mode} entered" for mode in (*PASTIMES, "lesson", "setup", "selftest", "learn")),
    *(f"{game} finished" for game in GAMES),
    *(f"{game} move by {mover}" for game in GAMES for mover in ("person", "laptop")),
    *(f"ended by {cause}" for cause in ("time", "resignation", "agreement")),
    *(f"{game} move by {level}" for game in GAMES for level in OPPONENTS if level != "friend"),
    *(
        "pass",
        "undo",
        "redo",
        "game replaced",
        "game brought back",
        "coach board",
        "coach laptop",
        "puzzle solved",
    ),
    *("wiring learned", "asleep", "torn write", "change lost to a power cut", "heap compared"),
)


class ShardError(Exception):
    """`script` has every line up to the one that failed."""

    def __init__(self, complaint: str, script: list[str]) -> None:
        super().__init__(complaint)
        self.script = script


def run_shard(seed: int, task: int | Path) -> Counter[str]:
    """Plays this many events, or this script. Returns how often each thing happened."""
    with tempfile.TemporaryDirectory() as folder:
        arguments = (str(seed), str(Path(folder, "flash")), str(task))
        with runtimes.start("micropython", worker.__name__, *arguments) as process:
            assert process.stdout is not None
            watchdog = threading.Timer(_PATIENCE_S, process.kill)
            watchdog.start()
            try:
                lines = process.stdout.read().splitlines()
            finally:
                watchdog.cancel()
                process.kill()
    if lines and lines[-1].startswith(worker.DONE):
        return Counter(json.loads(lines[-1].removeprefix(worker.DONE)))
    script = [line.removeprefix(worker.PLAYED) for line in lines if line.startswith(worker.PLAYED)]
    complaint = "\n".join(line for line in lines if not line.startswith(worker.PLAYED))
    raise ShardError(complaint or "MicroPython has crashed or hung", script)


def events_in(counts: Counter[str]) -> int:
    return sum(counts[kind] for kind in worker.EVENTS)


def missed(counts: Counter[str]) -> list[str]:
    return [landmark for landmark in LANDMARKS if not counts[landmark]]
