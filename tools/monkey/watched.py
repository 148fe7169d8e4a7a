"""A simulated board that plays the monkey's lines, and is checked after each."""

import json

from marblepush.sim.chips.hands import PAD_PLACES, TOWARDS_BLACK
from pushboard import wiring
from pushboard.core.pads import PADS, key_pad, light_name
from pushboard.core.rng import Random
from pushboard.core.spaces import SPACES
from pushboard.link import frames
from pushboard.modes.play.menu import MIDDLE_SPACES
from tools.hands.people import People
from tools.monkey import referee
from tools.monkey.games import ADDED, GAMES
from tools.monkey.laptop import StandIn
from tools.monkey.pace import PacedRig, Shard
from tools.monkey.referee import FoulError, Referee

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

    from pushboard.link.interface import MatchReply, Received, Report

_LIMIT_MA = 450
_DEAF_US = 1_300_000  # until a chip that has reset runs again, a palm on it may look like a finger
_PALM_US = 200_000
_SWIPE_US = 250_000
_REPLY_US = 60_000
_WRITE_WITHIN_US = 600_000
_FIRST_WEIGHINGS = 3
_HEAP_SLACK_BYTES = 4096  # saves differ in length, and a stale pointer can keep garbage alive
_POLL_US = 100_000
_PADS = {light_name(pad): pad for pad in range(PADS)}
_NEW, _UNDO, _FRIEND = key_pad("new"), key_pad("undo"), key_pad("friend")


class WatchedBoard(PacedRig):
    """Its lines are a script's, and these:

    palm PADS         lays a hand on several pads
    aim PAD           taps with a seeded real finger, which may miss
    arm MOTION        a seeded `lean`, `sweep` or `rest` of `tools.hands.people`
    cut-in-write N    cuts the power in the middle of write N from now, or after 0.6 s
    watch             plugs in a laptop that watches
    ask KIND JSON     sends a request over the link
    weigh             holds the heap to what it was at the first few of these
    """

    def __init__(self, shard: Shard, image: "BinaryIO") -> None:
        self.counts: dict[str, int] = {}
        self._referee = Referee(self.count)
        self._laptop = StandIn(shard.seed)
        self._touches = self._requests = self._deaf_until_us = 0
        self._heaps: list[int] = []
        self._hands = Random(shard.seed)
        super().__init__(shard, image, self._laptop)

    @property
    def mode(self) -> "Any":
        mode: Any = self._app._switcher.mode
        if mode.name not in ADDED:
            return mode
        if mode._play is None:
            raise FoulError(f"a sound game has stopped: {mode._fault}")
        return mode._play

    def report(self) -> "Report":
        return self._app.report()

    def count(self, what: str) -> None:
        self.counts[what] = self.counts.get(what, 0) + 1

    def play(self, line: str) -> None:
        """Raises FoulError, or whatever the firmware raises."""
        command, _, argument = line.partition(" ")
        self._perform(command, argument)
        self.count(command)
        if self.circuit.chain.peak_ma > _LIMIT_MA:
            raise FoulError(f"a frame has drawn {self.circuit.chain.peak_ma} mA")
        if self.mode.services.store.failing:
            raise FoulError("a save has failed")
        self._watch(referee.NOTHING)
        if command == "show":
            self._check_report()

    def _perform(self, command: str, argument: str) -> None:
        if command in ("tap", "hold"):
            getattr(self, command)(_PADS[argument])
        elif command in ("press", "release"):
            getattr(self.circuit, command)(_PADS[argument])
        elif command == "wait":
            self.wait(round(float(argument) * 1_000_000))
        elif command == "palm":
            self._palm([_PADS[name] for name in argument.split()])
        elif command in ("aim", "arm"):
            people = People(self.clock, self.circuit, self._hands)
            end_us = (
                people.tap(_PADS[argument]) if command == "aim" else getattr(people, argument)()
            )
            self.wait(end_us - self.clock.now_us + _PALM_US)
        elif command == "swipe":
            start, end = (PAD_PLACES[_PADS[name]] for name in argument.split())
            self.swipe(start, end, _SWIPE_US, "tip", None, TOWARDS_BLACK)
        elif command == "cut-in-write":
            self._cut_in_write(int(argument))
        elif command in ("plug", "watch"):
            self._laptop.watching = command == "watch"
            self.cable.plug(True)
        elif command == "ask":
            self._ask(*argument.split(" ", 1))
        elif command == "reset-chip":
            self.circuit.reset_chip(wiring.chip_of(_PADS[argument]))
            self._deaf_until_us = self.clock.now_us + _DEAF_US
        elif command == "position":
            self.position(argument)
        elif command == "unplug":
            self.cable.unplug()
        elif command == "weigh":
            self._weigh()
        elif command != "show":
            {"settle": self.settle, "power-cycle": self.power_cycle}[command]()

    def _palm(self, pads: "list[int]") -> None:
        self.wait(max(_PALM_US, self._deaf_until_us - self.clock.now_us))
        touches = self._touches
        # To measure noise, the self-test deafens the pads and ignores what still gets through.
        deafened = self.mode.name == "selftest" and self.mode.busy()
        for change in (self.circuit.press, self.circuit.release):
            for pad in pads:
                change(pad)
            self.wait(_PALM_US)
        if self._touches != touches and not deafened:
            raise FoulError("a palm has counted as a touch")

    def _cut_in_write(self, write: int) -> None:
        flash, limit_us = self.medium, self.clock.now_us + _WRITE_WITHIN_US
        torn = flash.writes + write
        flash.cut_power_at(write)
        while flash.writes <= torn and self.clock.now_us < limit_us:
            self.wait(_POLL_US)
        if flash.writes > torn:
            self.count("torn write")
        self.power_cycle()

    def _ask(self, kind: str, body: str) -> None:
        self._requests += 1
        self.cable.send(frames.encode(self._requests, kind, json.loads(body)).hex())
        self.wait(_REPLY_US)

    def _weigh(self) -> None:
        self._heaps.append(self.heap_bytes())
        first, later = self._heaps[:_FIRST_WEIGHINGS], self._heaps[_FIRST_WEIGHINGS:]
        if len(later) >= _FIRST_WEIGHINGS:
            self.count("heap compared")
            if min(later[-_FIRST_WEIGHINGS:]) > max(first) + _HEAP_SLACK_BYTES:
                raise FoulError(f"the heap grows: {self._heaps}")

    def _check_report(self) -> None:
        report = self.report()
        frames.encode(0, "report", report)
        if self.mode.name in GAMES:
            self._referee.compare(self.mode)
        if report["asleep"]:
            self.count("asleep")
        if report["coach"]:
            self.count(f"coach {report['coach']}")

    def _boot(self) -> None:
        self._cut_us: int | None = self.clock.now_us
        super()._boot()

    def _step(self) -> None:
        if self._cut_us is not None:
            self._referee.after_power_cut(self.mode.services, self._cut_us)
            self._cut_us = None
            self._watch(referee.NOTHING)
            self._listen_in(self._app._switcher)
        super()._step()

    def _listen_in(self, switcher: "Any") -> None:
        """Puts the referee behind each way in to the modes, since one step may take several."""
        steer = self._app.steer
        touch, advance, load, enter = (
            switcher.touch,
            switcher.advance,
            switcher.load,
            switcher.enter,
        )

        def watched_touch(pad: int, held: bool) -> None:
            self._touches += 1
            cause = self._cause_of(pad, held)
            touch(pad, held)
            self._watch(cause)
            if cause == referee.UNDO and switcher._refusal and not self.mode.match.online():
                self._referee.undo_was_refused(self.mode)

        def watched_advance(elapsed_ms: int) -> bool:
            changed: bool = advance(elapsed_ms)
            if changed:
                self._watch(referee.COMPUTER)
            return changed

        def watched_load(
            position: str, game: str | None, person: int | None, is_layout: bool = False
        ) -> None:
            load(position, game, person, is_layout)
            self._watch(referee.REPLACEMENT)

        def watched_enter(name: str) -> None:
            enter(name)
            self.count(f"{name} entered")
            self._watch(referee.NOTHING)

        def watched_steer(body: "Received") -> "MatchReply":
            reply = steer(body)
            self._watch(referee.REPLACEMENT if "rematch" in body else referee.FAR)
            return reply

        self._app.steer = watched_steer  # type: ignore[method-assign]
        switcher.touch, switcher.advance = watched_touch, watched_advance
        switcher.load, switcher.enter = watched_load, watched_enter

    def _cause_of(self, pad: int, held: bool) -> str:
        mode = self.mode
        if mode.name in GAMES and mode.menu is not None and pad <= _FRIEND:
            is_rematch = pad in MIDDLE_SPACES and mode.match.is_over()
            return referee.REPLACEMENT if is_rematch else referee.NOTHING
        if mode.is_locked() and pad >= SPACES:
            return referee.NOTHING
        if pad == _NEW:
            if mode.name not in GAMES:  # set-up starts its game with a load
                return referee.REPLACEMENT if held and mode.name == "selftest" else referee.NOTHING
            under_way = mode.match.game.moves and not mode.match.is_over()
            return referee.REPLACEMENT if held or not under_way else referee.NOTHING
        if mode.name not in GAMES:
            return referee.NOTHING
        if pad == _UNDO:
            return referee.REDO if held else referee.UNDO
        return referee.PERSON if pad < SPACES else referee.NOTHING

    def _watch(self, cause: str) -> None:
        mode = self.mode
        if mode.name in GAMES:
            self._referee.watch(mode, cause, self.clock.now_us)
