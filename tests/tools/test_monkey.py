"""A short run of `make monkey`, and proof that its referee sees each kind of fault."""

import subprocess
import sys
from collections import Counter

import pytest

from marblepush.common import runtimes
from tools.monkey import __main__ as command
from tools.monkey import shards

SABOTAGE = """
import sys
from tools.monkey import worker
from pushboard import app, wiring
from pushboard.modes.play import mode, saver, turn
from pushboard.panel import looks, touches
from pushboard.storage import store
{}
worker.main(sys.argv[1:])
"""
MOVES = "tap friend, tap A1, tap D4, tap I5, tap F5, tap B2, tap E5"
WEIGHINGS = ", ".join(["tap A1, tap A1, weigh"] * 6)

# What is broken, a script that then fails, and the referee's complaint.
FAULTS = {
    "lost game": (
        "saver.Saver._add_to_library = lambda *_: None",
        f"{MOVES}, hold new",
        "the library",
    ),
    "no way back": (
        "saver.Saver._bring_back = lambda *_: False",
        f"{MOVES}, hold new, tap new, tap undo",
        "not brought back",
    ),
    "unlisted game": (
        "store.Store.save_first = lambda *_: None",
        "tap friend, settle, tap A1, tap D4, position german-daisy, cut-in-write 3",
        "lost game 1",
    ),
    "late save": (
        "app._SAVE_AFTER_MS = app._SAVE_ANYWAY_MS = 60_000",
        f"press E1, wait 0.1, {MOVES}, wait 2, power-cycle",
        "more than its last move",
    ),
    "careless New": ("mode.Play.tap = mode.Play.hold", "hold easy, settle, tap new", "cannot do"),
    "wrong mover": (
        "turn.Turn._computer = lambda turn_, *_: turn.Person(turn_._kit.gestures)",
        "hold hard, tap A1, tap D4",
        "out of turn",
    ),
    "palm": (
        "touches.Touches._compare_with_neighbours = touches.Touches._find_hands = lambda *_: None",
        "palm A1 A2 A3",
        "a palm",
    ),
    "current": (
        "wiring.MAX_FRAME_SUM *= 9; looks.PALETTE[10:18] = bytes([255, 255, 255, 0] * 2)",
        "tap A1",
        "has drawn",
    ),
    "stopped game": (
        "from pushboard.games.maker import game; game.advance = None",
        "tap game, tap game, tap friend, tap E5",
        "has stopped",
    ),
    "leak": (
        "kept = []; mode.Play.tap = lambda *_: kept.append(bytes(4000))",
        WEIGHINGS,
        "the heap grows",
    ),
}


@pytest.mark.long
def test_a_short_run_reaches_everything_and_finds_nothing(micropython):
    # Seed 0 weighs the heap, which grows until the library is full. A shorter run sees only that.
    counts = shards.run_shard(0, 10_000) + shards.run_shard(1, 2000)
    assert shards.events_in(counts) >= 12_000
    assert not shards.missed(counts)


@pytest.mark.long
def test_modes_can_be_unloaded_under_it(micropython):
    assert shards.run_shard(5, 1)["lesson entered"]


@pytest.mark.parametrize(("fault", "lines", "complaint"), FAULTS.values(), ids=FAULTS)
def test_the_referee_sees(micropython, tmp_path, fault, lines, complaint):
    script = tmp_path / "script"
    script.write_text(lines.replace(", ", "\n"))
    assert shards.run_shard(2, script)
    done = subprocess.run(
        [micropython, "-X", "heapsize=16M", "-c", SABOTAGE.format(fault), "2", "flash", script],
        env=runtimes.environment("tools"),
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert complaint in (done.stdout + done.stderr).partition("FoulError")[2]


def test_a_failure_keeps_its_script_and_a_sound_shard_is_not_played_again(
    micropython, tmp_path, monkeypatch, capsys
):
    (tmp_path / "wrong").write_text("tap A1\ntap Z9\ntap A2\n")
    played = []

    def run_shard(seed, events):
        played.append(seed)
        return shards.run_shard(seed, tmp_path / "wrong") if seed else Counter(tap=events)

    monkeypatch.setattr(command, "run_shard", run_shard)
    monkeypatch.setattr(sys, "argv", ["monkey", "--shards", "2", "--folder", str(tmp_path)])
    for _ in range(2):
        with pytest.raises(SystemExit, match="1 of 2 shards failed"):
            command.main()
    assert sorted(played) == [0, 1, 1]
    [script] = tmp_path.glob("*/1.script")
    assert script.read_text() == "tap A1\ntap Z9\n"
    assert f"--seed 1 --repeat {script}" in capsys.readouterr().out
