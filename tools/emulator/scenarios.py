"""What `make emulate` does to the board. Each scenario gets a Pico of its own.

To try more, add taps here: `Trial` times them, and fails at a crash.
"""

from collections.abc import Callable
from pathlib import Path

from marblepush.flash.build import flashed_tree, game_sources
from pushboard.link import messages
from pushboard.modes import GAME_KEY_MODES
from tools.emulator.emulator import BoardFailedError
from tools.emulator.saves import aimless_moves, saved
from tools.emulator.trial import Figure, Trial

# One of the slowest for Hard, of the 50 middle games in lab/bench_pico.py.
_SLOWEST_MIDDLE_GAME = ".........w...www.....bwb..wbb.bbbww.bbbwbb.wbb.w...www....... w 37"
_SIXTH_MARBLE = "bbbbbbbbbbbb....................bbw...............www...wwwww b"
_YAVALATH = Path(__file__).parents[2] / "examples/yavalath.py"
_SAVED_S = 0.8
_FOUR_MOVES = "A1 D4 I9 F6 D4 A1 F6 I9"  # there and back
_HURRIED_PAUSES_MS = (110, 270)
_OPENED_S = 3.5  # quick taps of the Game key queue up, and a Pico W takes a second for each mode
_ROUNDS = 8
_MOST_GROWTH_KIB = 3


def new_board(trial: Trial) -> None:
    trial.power_on("new board")
    trial.until("the hello", lambda: trial.heard(messages.HELLO))
    trial.wait(_SAVED_S)
    trial.time_idling("awake, waiting", 1)
    with trial.timing("selecting"):
        trial.tap("C5 C4 A1")
    trial.time_idling("awake, a marble selected", 0.5)
    with trial.timing("refused"):
        trial.tap("I9")
    with trial.timing("moving"):
        trial.tap("D4")
    trial.time_answer("Easy's answer", 500)
    with trial.timing("saving"):
        trial.wait(_SAVED_S)
    position = trial.report()["position"]
    if not position.endswith(" b 2"):
        raise BoardFailedError(f"after a move each, the position is {position}")
    trial.power_cycle("resuming")
    trial.expect(position=position)


def middle_game(trial: Trial) -> None:
    """White is to move, so choosing a level starts its search."""
    trial.power_on("middle game", saved(_SLOWEST_MIDDLE_GAME, "friend"))
    for level, most_ms in (("medium", 1000), ("hard", 3000)):
        trial.wait(_SAVED_S)
        trial.tap(level)
        with trial.timing(f"{level.title()} thinking"):
            trial.time_answer(f"{level.title()}'s answer", most_ms)
        trial.tap("friend undo")
    trial.wait(_SAVED_S)
    with trial.timing("during a search"):
        trial.tap("hint A1 B2 C3 D4 E5 F6 G7 H8")


def hard_watched(trial: Trial) -> None:
    trial.power_on("middle game", saved(_SLOWEST_MIDDLE_GAME, "friend"))
    trial.watch()
    trial.tap("hard")
    trial.time_answer("Hard's answer, watched", 3000)


def expert(trial: Trial) -> None:
    """The board's own Expert stands in for the laptop. Its first answer includes loading it."""
    trial.power_on("middle game", saved(_SLOWEST_MIDDLE_GAME, "friend"))
    trial.watch()
    trial.weigh_heap("before Expert")
    trial.tap("expert")
    with trial.timing("Expert thinking"):
        trial.time_answer("Expert's answer, watched", 3000)
    trial.expect(step=16, mover="board")
    trial.wait(_SAVED_S)
    with trial.timing("during Expert's hint"):
        trial.tap("hint A1 B2 C3 D4 E5 F6 G7 H8")
    trial.weigh_heap("with Expert")
    _visit(trial, "the steps", "hold friend", "D1 E5 F9 game")
    trial.wait(_SAVED_S)
    trial.expect(menu=False, step=16)


def last_marble(trial: Trial) -> None:
    trial.power_on("end game", saved(_SIXTH_MARBLE, "friend"))
    trial.wait(_SAVED_S)
    with trial.timing("winning"):
        trial.tap("E7 E9")
    trial.expect(result="b")


def new_games(trial: Trial) -> None:
    """Against a friend, so that no move of the computer's has New refused."""
    trial.power_on("new board", saved("standard", "friend"))
    for name in GAME_KEY_MODES:
        trial.wait(_SAVED_S)
        with trial.timing(f"New, {name}"):
            trial.tap("new new new")
        trial.tap("game")


def other_modes(trial: Trial) -> None:
    """All in one run, since what breaks a heap is what was in it before."""
    trial.power_on("398 moves", saved("standard", "hard", aimless_moves(398)))
    trial.tap("undo")
    trial.wait(_SAVED_S)
    _visit(trial, "the coach", "coach", "C3 D4 E5 B2")
    _visit(trial, "set-up", "setup", "E5 E5 A1")
    trial.tap("undo")
    _visit(trial, "the lesson", "hold coach", "C3 D4 E5")
    trial.tap("coach")
    for name in GAME_KEY_MODES[1:]:
        _visit(trial, name, "game", "hint E5 D4 expert new")
        trial.expect(game=name)
    _visit(trial, "the self-test", "hold setup", "")
    trial.hold("setup")
    _visit(trial, "Marble Push again", "game", "hint C3 D4")
    trial.expect(game="marble")


def _visit(trial: Trial, name: str, key: str, taps: str) -> None:
    with trial.timing(f"opening {name}"):
        (trial.hold if key.startswith("hold ") else trial.tap)(key.split()[-1])
    trial.wait(_SAVED_S)
    if taps:
        with trial.timing(name):
            trial.tap(taps)
    trial.weigh_heap(name)


def full_heap(trial: Trial) -> None:
    """The quickest way to a heap that is nearly as full as in `watched`."""
    trial.power_on("with the coach", saved("standard", "hard", aimless_moves(396), coach=True))
    trial.watch()
    trial.tap("C3")
    trial.weigh_heap("a marble selected")


def watched(trial: Trial) -> None:
    """The most that a board has to do and to hold: a long game, the coach and a watching laptop."""
    trial.power_on("with the coach", saved("standard", "hard", aimless_moves(396), coach=True))
    trial.watch()
    with trial.timing("watched"):
        trial.tap("C3 D4 E5 B2")
    with trial.timing("watched, in a search"):
        trial.tap("hint A1 B2 C3 D4")
    trial.weigh_heap("watched")
    for name in GAME_KEY_MODES[1:]:
        _visit(trial, f"{name}, watched", "game", "hint E5 D4 C3")
    _visit(trial, "Marble Push, watched", "game", "")


def many_visits(trial: Trial) -> None:
    """Code that is loaded again and again must leave nothing behind."""
    trial.power_on("new board", saved("standard", "friend", coach=True))
    used = []
    for lap in range(1, _ROUNDS + 1):
        for _ in GAME_KEY_MODES:
            trial.tap("game")
        trial.wait(_OPENED_S)
        used.append(trial.weigh_heap(f"round {lap} of the Game key"))
    # A stale pointer on MicroPython's stack can hold on to a mode's code for a round or two.
    growth_kib = (min(used[_ROUNDS // 2 :]) - min(used[: _ROUNDS // 2])) / 1024
    trial.note(Figure("heap lost in the later rounds", growth_kib, "KiB", _MOST_GROWTH_KIB))


def hurried(trial: Trial) -> None:
    """Taps of 50 ms while modes open and games are saved. One that is lost spoils the moves."""
    trial.power_on("new board", saved("standard", "friend"))
    for lap, pause_ms in enumerate(_HURRIED_PAUSES_MS):
        with trial.timing(f"{pause_ms} ms between taps"):
            trial.tap_quickly("game " * len(GAME_KEY_MODES) + _FOUR_MOVES, pause_ms)
        trial.wait(_OPENED_S)
        trial.expect(game="marble", moves_played=4 * (lap + 1))


def long_game(trial: Trial) -> None:
    """The computer is to make move 400."""
    trial.power_on("399 moves", saved("standard", "hard", aimless_moves(399)))
    trial.weigh_heap("thinking after 399 moves")
    with trial.timing("move 400"):
        trial.wait(1.5)
    trial.expect(result="draw")
    with trial.timing("undo in a long game"):
        trial.tap("undo")
        trial.wait(_SAVED_S)
        trial.tap("undo")


def timed_game(trial: Trial) -> None:
    """A clock that runs, is saved and is watched, through a power cut, and then a rematch."""
    trial.power_on("new board", saved("standard", "friend", coach=True))
    _visit(trial, "the menu", "hold friend", "B2 game")
    trial.watch()
    with trial.timing("a clock running"):
        trial.tap(_FOUR_MOVES + " C3 C4 C5 C5" * 5)
    trial.weigh_heap("a clock running")
    trial.expect(ticking="b", moves_played=4)
    trial.power_cycle("resuming a timed game")
    trial.expect(paused=True, control=[180, 2])
    trial.hold("friend")
    with trial.timing("resigning"):
        trial.tap("A1 A1")
    trial.expect(ended_by="resignation")
    _visit(trial, "a rematch", "hold friend", "A3")
    trial.expect(score=[1, 0], clock=[180_000, 180_000])


def added_game(trial: Trial) -> None:
    """Yavalath, on a board that also has a game whose file fails."""
    broken = {"games/added/zero-sum.py": b"from pushboard.games.maker import *\nWHITE // EMPTY\n"}
    firmware = flashed_tree(added=game_sources([_YAVALATH]) | broken)
    trial.power_on("with added games", firmware | saved("standard", "friend"))
    trial.tap("game")
    _visit(trial, "Yavalath", "game", "A1 I5 E5 E5 G7 A2")
    trial.wait(_OPENED_S)
    trial.expect(status="White to move")
    for level, most_ms in (("medium", 1000), ("hard", 3000)):
        trial.tap(level)
        with trial.timing(f"Yavalath's {level.title()} thinking"):
            trial.time_answer(f"Yavalath's {level.title()}'s answer", most_ms)
        trial.tap("friend undo")
        trial.wait(_SAVED_S)
    with trial.timing("Yavalath, in a search"):
        trial.tap("hint A1 A2 E5 I5 G7 A1 A2 E5")
    trial.weigh_heap("Yavalath, in a search")
    _visit(trial, "Yavalath's menu", "hold friend", "")
    trial.tap("game I6 A4 I9")
    trial.wait(_SAVED_S)
    trial.power_cycle("resuming Yavalath")
    with trial.timing("winning Yavalath"):
        trial.tap("A3")
    trial.wait(_SAVED_S)
    trial.expect(status="Black wins: four in a row", games_kept=1)
    trial.tap("game")
    trial.wait(_OPENED_S)
    if not (prompt := trial.report()["prompt"]).startswith("zero-sum.py, line 2: ZeroDivision"):
        raise BoardFailedError(f"the game that fails says {prompt!r}")
    trial.tap("game game")
    trial.wait(_OPENED_S)
    trial.expect(game="marble")


SCENARIOS: dict[str, Callable[[Trial], None]] = {
    scenario.__name__: scenario
    for scenario in (
        other_modes,
        watched,
        many_visits,
        hurried,
        new_board,
        middle_game,
        hard_watched,
        expert,
        long_game,
        last_marble,
        new_games,
        full_heap,
        timed_game,
        added_game,
    )
}
