"""What the monkey does next. Pure chance would never finish a game, so it also has aims."""

import json

from pushboard import wiring
from pushboard.core.moves import PASS, IllegalMoveError
from pushboard.core.opponents import OPPONENTS
from pushboard.core.pads import KEYS, PADS, light_name, pad_named, pads_beside
from pushboard.core.rng import Random
from pushboard.core.sides import BLACK, LETTERS, WHITE
from pushboard.core.spaces import SPACES
from pushboard.modes.play import menu
from pushboard.modes.puzzles import collection
from pushboard.wiring.harness import CHIP_INPUTS, slots_of
from tools.monkey.games import GAMES, PASTIMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from typing import TypeVar

    from tools.monkey.watched import WatchedBoard

    Lines = Iterator[str]
    Choice = TypeVar("Choice")

_NAMES = tuple(light_name(pad) for pad in range(PADS))
# The pad that is really on each input, whatever wiring the monkey has taught the board.
_REAL_PADS = {
    slot * CHIP_INPUTS + number: _NAMES[pad]
    for chip, slot in enumerate(slots_of(wiring.TOUCH_CHIPS))
    for number, pad in enumerate(wiring.pads_of(chip))
}
_STARTS = {"marble": "standard", "penny": "bwbw/wbwb/bwbw/wbwb b", "yavalath": "start"}
# Where a side must pass. Yavalath has no pass, and is four moves from its limit.
_ODD_POSITIONS = {
    "marble": "bbbbbwwwwwb.....wb......wb.......wb.......w.................. b 0",
    "penny": "wbww/...b/...b/...w b 4 5 11 ...w/wbwb/...b/...w",
    "yavalath": "bb.bw.ww" + "." * 53 + " w 196",
}
_REQUESTS = ("status {}", "diagnose {}", "games {}", "wiring {}", 'game {"current":"penny"}')
_REWIRINGS = ('wiring {"led_ma":20}', 'wiring {"reset":true}')
_QUICK_OPPONENTS = ("friend", "friend", "easy")
_SLIP_ONE_IN = 20
_MOST_TRIES = 12
_MOST_TAPS_IN_A_MOVE = 8


class Monkey:
    def __init__(self, board: "WatchedBoard", seed: int, cuts_power: bool) -> None:
        self._board = board
        self._below = Random(seed).below
        self._cuts_power = cuts_power
        self._positions = [collection.parse(text).cells for text in collection.texts_of("medium")]
        aims = [self._play] * 20 + [self._thrash] * 3 + [self._solve, self._set_up] * 2
        aims += [self._play_a_match, self._play_from_afar] * 3
        self._aims = aims + [self._take_lesson, self._test_pads, self._teach_wiring, self._doze]
        self._to_do = self._aims[:0]

    def tour(self) -> "Lines":
        """Visits everything once, which also loads all the code that will stay loaded."""
        yield from self._test_pads()
        yield from self._until("wiring learned", self._teach_wiring)
        yield from self._until("puzzle solved", self._solve)
        yield from self._set_up()
        yield from self._take_lesson()
        yield "plug"
        for request in _REQUESTS + _REWIRINGS:
            yield "ask " + request
        for name in reversed(GAMES):
            yield from self._tour_game(name)
        yield from self._until("ended by time", self._run_out_of_time)
        for ending in ("resignation", "agreement"):
            yield from self._until(f"ended by {ending}", self._play_a_match)
        yield from self._play_from_afar()
        yield from self._go_to("marble")
        yield from ("plug", _match(seat=None, control=None), "hold new")
        yield from self._until("coach laptop", lambda: ("tap coach", "wait 1", "show"))
        yield from (
            "unplug",
            "hold friend",
            "tap E5",
            "tap game",
            "tap friend",
            "wait 1000",
            "show",
            "tap E5",
        )
        if self._cuts_power:
            yield from ("hold new", "settle", "position german-daisy", "cut-in-write 0")
            yield "power-cycle"

    def _tour_game(self, name: str) -> "Lines":
        yield from ("plug", self._load(name, _ODD_POSITIONS[name]), "settle")
        for mover in ("laptop",) + OPPONENTS[1:]:
            yield from ("tap expert",) if mover == "laptop" else ("unplug", "tap " + mover)
            yield from self._until(f"{name} move by {mover}", lambda: self._make_moves(name, 2))
        yield "tap friend"
        yield from self._make_moves(name, 2)
        yield from ("tap undo", "hold undo", "hold new", "tap undo")
        yield from self._until(f"{name} finished", lambda: self._make_moves(name, 40))

    def _until(self, landmark: str, aim: "Callable[[], Iterable[str]]") -> "Lines":
        for _ in range(_MOST_TRIES):
            if landmark not in self._board.counts:
                yield from aim()

    def pursue_an_aim(self) -> "Lines":
        """Each line must be played before the next is asked for. No finger stays on a pad."""
        self._to_do = self._to_do or self._aims[:]
        aim = self._to_do.pop(self._below(len(self._to_do)))
        slips = self._below(4)  # one time in four, it is careful
        for line in aim():
            yield line
            if slips and not self._below(_SLIP_ONE_IN):
                yield from self._slip()

    def tidy_up(self) -> "Lines":
        """Leads to the same state from any, so that the heap can be compared."""
        yield from ("plug", 'ask wiring {"reset":true}', "wait 2", _match(seat=None))
        # The coach's code stays until its game is left, so that game is visited twice.
        for name in GAMES + GAMES[:1]:
            yield from (self._load(name, _STARTS[name]), "wait 0.5")
            yield _match(seat=None, control=None)
            if self._board.report()["coach"]:
                yield "tap coach"
        yield from ("unplug", "tap friend", "tap friend", "settle", "weigh")

    def _pick(self, choices: "Sequence[Choice]") -> "Choice":
        return choices[self._below(len(choices))]

    def _real(self, pad: int | str) -> str:
        number = pad if isinstance(pad, int) else pad_named(pad)
        return _REAL_PADS[list(self._board.mode.services.harness.pads).index(number)]

    def _tap(self, pad: int | str) -> str:
        return "tap " + self._real(pad)

    def _hold(self, pad: int | str) -> str:
        return "hold " + self._real(pad)

    def _slip(self) -> "Lines":
        roll, pad = self._below(100), self._pick(_NAMES)
        if roll < 22:
            yield "tap " + pad
        elif roll < 28:
            yield "aim " + pad
        elif roll < 32:
            start = self._below(SPACES)
            yield f"swipe {_NAMES[start]} {_NAMES[self._pick(pads_beside(start))]}"
        elif roll < 34:
            yield "arm " + self._pick(("sweep", "sweep", "lean", "rest"))
        elif roll < 52:
            yield self._tap(self._pick(KEYS if roll < 40 else ("undo", "undo", "undo", "coach")))
        elif roll < 59:
            yield self._hold(self._pick(KEYS + (pad, "undo", "undo")))
        elif roll < 66:
            yield "palm " + " ".join(_NAMES[(roll * self._below(7) + n) % PADS] for n in (0, 1, 2))
        elif roll < 72:  # a blip, or a finger that rolls from one pad to another
            other = self._pick(_NAMES)
            yield from ("press " + pad, f"wait 0.0{self._below(10)}", "press " + other)
            yield from ("release " + pad, f"wait 0.0{self._below(10)}", "release " + other)
            yield "wait 0.1"
        elif roll < 78:
            yield self._pick(("plug", "unplug", "unplug") * 4 + ("watch",))
        elif roll < 82:
            yield "ask " + self._pick(_REWIRINGS if not self._below(16) else _REQUESTS)
        elif roll < 87:
            yield from self._cut_power()
        elif roll == 87:
            yield "reset-chip " + pad
        else:
            yield f"wait 0.{self._below(10)}" if roll < 93 else "show"

    def _thrash(self) -> "Lines":
        for _ in range(self._below(60)):
            yield from self._slip()

    def _go_to(self, pastime: str) -> "Lines":
        for _ in range(2 * len(PASTIMES)):
            if self._board.mode.is_locked():
                yield from ("plug", _match(seat=None))
            name = self._board.mode.name
            if name == pastime:
                return
            if name == "learn":
                yield from ("plug", "ask " + _REWIRINGS[1])
            else:
                yield self._hold("setup") if name == "selftest" else self._tap("game")

    def _play(self) -> "Lines":
        name = self._pick(GAMES + GAMES[:1])  # whose games are far longer
        opponent = self._pick(_QUICK_OPPONENTS * 2 + OPPONENTS)
        yield from self._go_to(name)
        yield self._tap(opponent)
        if opponent == "expert" and self._below(4):
            yield "plug"
        if self._below(2):
            yield from self._begin_game(name)
        if not self._below(6):  # a hand leans on the board
            resting = self._pick(_NAMES[:SPACES])
            yield from ("press " + resting, "wait 0.1")
            yield from self._make_moves(name, 3)
            yield from self._cut_power()
            yield from ("release " + resting, "wait 0.1")
        yield from self._make_moves(name, self._below(200 if opponent in _QUICK_OPPONENTS else 24))

    def _play_a_match(self) -> "Lines":
        name = self._pick(GAMES)
        yield from self._go_to(name)
        yield from (self._tap(self._pick(_QUICK_OPPONENTS)), self._hold("new"))
        yield from (self._hold("friend"), self._tap(self._pick(menu.CLOCK_SPACES)))
        yield from (self._tap("game"), "settle")
        for _ in range(3):
            yield from self._make_moves(name, 1 + self._below(8))
            yield from self._use_the_menu()
        if not self._below(4):
            yield from self._run_out_of_time()

    def _run_out_of_time(self) -> "Lines":
        name = self._board.mode.name
        yield from ("plug", _match(control=[2 + self._below(4), 0]), self._hold("new"))
        yield from self._make_moves(name, 3) if name in GAMES else ()
        yield from ("wait 6", "show", _match(control=None))

    def _use_the_menu(self) -> "Lines":
        side, other = self._pick(((BLACK, WHITE), (WHITE, BLACK)))
        wishes = (
            [menu.RESIGN_SPACES[side]] * 2,
            [menu.DRAW_SPACES[side], menu.DRAW_SPACES[other]],
            [menu.DRAW_SPACES[side], menu.MIDDLE_SPACES[other]],
            [self._pick(menu.STEP_SPACES[:8] + bytes([menu.AUTO_SPACE]))],
        )
        yield self._hold("friend")
        for space in self._pick(wishes):
            yield self._tap(space)
        if self._board.report()["menu"]:
            yield self._tap("game")
        if self._below(2):
            yield from (self._hold("friend"), self._tap(menu.MIDDLE_SPACES[side]), "show")
        yield self._tap("undo")

    def _play_from_afar(self) -> "Lines":
        name = self._pick(GAMES)
        yield from self._go_to(name)
        online = {"online": f"game{self._below(100)}"} if self._below(2) else {}
        yield from ("plug", _match(seat=self._pick("bw"), here=True, **online))
        for _ in range(8 + self._below(24)):
            mode = self._board.mode
            if mode.name != name or mode.match.is_over():
                break
            game = mode.match.game
            if mode.match.is_far_turn():
                move = game.move_text(self._pick(game.legal_moves()))
                yield _match(move=move, moves_played=len(game.moves), position=game.text())
            else:
                yield from self._make_moves(name, 1)
        wish = self._pick(("resign", "draw", "decline"))
        yield _match(**{wish: LETTERS[BLACK + self._below(2)]})
        yield from self._use_the_menu()
        yield from ("plug", _match(rematch=True), _match(result="none", ended_by="abandonment"))
        yield _match(seat=None)

    def _make_moves(self, name: str, turns: int) -> "Lines":
        for _ in range(turns):
            mode = self._board.mode
            if mode.name != name:
                return
            if mode.match.is_over():
                yield from self._begin_game(name)
            elif not mode.turn.is_persons():
                yield "settle"
            elif not self._below(32):
                yield from ("settle", "show")
            else:
                # Of a few moves the highest, which tends to push or take.
                moves = mode.kit.game.legal_moves()
                yield from self._tap_in(max(self._pick(moves) for _ in range(4)))

    def _cut_power(self) -> "Lines":
        if self._cuts_power:
            yield self._pick(("power-cycle", f"cut-in-write {self._below(self._pick((3, 3, 9)))}"))

    def _begin_game(self, name: str) -> "Lines":
        roll = self._below(16)
        if roll < 6 or (name != "marble" and roll < 14):
            yield self._hold("new") if self._below(2) else self._tap("new")
        else:
            crowded = f"{self._pick(self._positions)} b {self._pick((0, 360, 380, 390))}"
            position = _ODD_POSITIONS[name] if roll >= 14 else crowded
            # A power cut can bring an online game back, and that refuses a script's line.
            # And a slip may have opened another game, which would read the line as its own.
            by_link = roll % 2 or self._board.mode.is_locked() or self._board.mode.name != name
            yield self._load(name, position) if by_link else "position " + position
        if not self._below(6):
            yield from self._cut_power()
        if not self._below(4):  # it was a slip
            yield self._tap("undo")

    def _load(self, name: str, position: str) -> str:
        return f'ask load {{"game":"{name}","position":{json.dumps(position)}}}'

    def _tap_in(self, move: int) -> "Lines":
        """Gives up when a slip has changed the position."""
        mode = self._board.mode
        parts = mode.kit if mode.name in GAMES else mode
        game, gestures = parts.game, parts.gestures
        position = game.text()
        for _ in range(_MOST_TAPS_IN_A_MOVE):
            if move == PASS or mode is not self._board.mode or game.text() != position:
                return
            try:
                line = self._tap(gestures.next_tap(move))
            except IllegalMoveError:
                line = self._tap("undo")
            yield line

    def _follow_hints(self, name: str, moves: int) -> "Lines":
        for _ in range(moves):
            yield "settle"
            if name == "puzzle":
                yield self._tap("hint")
            report = self._board.report()
            if report["mode"] != name:
                return
            if report["hint"]:
                yield from self._tap_in(self._board.mode.game.parse_move(report["hint"]))
            elif report["status"] == "Solved":
                self._board.count("puzzle solved")
                yield self._tap("new")

    def _solve(self) -> "Lines":
        yield from self._go_to("puzzle")
        yield self._tap(self._pick(collection.GRADES))
        yield from self._follow_hints("puzzle", self._below(16))

    def _take_lesson(self) -> "Lines":
        yield self._hold("coach")
        yield from self._follow_hints("lesson", 8)

    def _set_up(self) -> "Lines":
        yield self._tap("setup")
        for _ in range(self._below(20)):
            yield self._tap(
                self._below(SPACES) if self._below(2) else self._pick(("setup", "friend"))
            )
        yield from ("show", self._tap("new"))

    def _test_pads(self) -> "Lines":
        yield from (self._hold("setup"), "settle" if self._below(4) else "wait 3")
        for pad in range(self._pick((PADS, self._below(PADS)))):
            yield "tap " + _NAMES[pad]
        yield from ("show", self._hold(self._pick(("setup", "setup", "new"))))

    def _teach_wiring(self) -> "Lines":
        knock = self._pick(_NAMES[:SPACES])
        yield from (self._hold("setup"), "settle")  # the self-test takes a knock at any time
        for _ in range(2):
            yield from ("press " + knock, "wait 5", "release " + knock, "wait 0.3")
        chain, before = wiring.CHAIN.split(), self._board.mode.services.harness
        for _ in range(self._pick((300, 300, self._below(150)))):
            report = self._board.report()
            if report["mode"] != "learn":
                return
            last_word = report["status"].split()[-1]
            if last_word in _NAMES:
                yield "tap " + (self._pick(_NAMES) if "That is" in report["prompt"] else last_word)
            elif not last_word.isdigit():
                yield "tap " + self._pick(("easy", "medium", "hard", "expert"))
            elif int(last_word) > len(chain):
                yield "hold setup"
            else:
                light = chain[int(last_word) - 1]
                yield "tap " + light if light in _NAMES else "hold E5"
            wires = self._board.mode.services.harness
            if wires is not before and wires.kind == "learned":
                self._board.count("wiring learned")

    def _doze(self) -> "Lines":
        yield from ("unplug", f"wait {self._pick((20, 20, 200, 1000))}", "show")


def _match(**fields: object) -> str:
    return "ask match " + json.dumps(fields)
