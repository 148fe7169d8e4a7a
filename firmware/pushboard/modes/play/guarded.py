"""Plays an added game, so that a fault in its file stops nothing but that game."""

from pushboard.core.moves import NOT_NOW, GameError, IllegalMoveError, MalformedError
from pushboard.core.opponents import DEFAULT_OPPONENT, OPPONENTS
from pushboard.core.pads import key_pad
from pushboard.core.spaces import SPACES
from pushboard.games import FLASHED_GAMES, describe
from pushboard.games.kit import Kit
from pushboard.games.maker.faults import ANY_FAULT, fault
from pushboard.modes.base import Mode
from pushboard.modes.play.mode import Play
from pushboard.panel import looks
from pushboard.storage import saved_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from pushboard.link.interface import MatchReply, Received, Report
    from pushboard.modes.services import Services
    from pushboard.storage.saved_game import SavedGame

_CROSS = b"\x00\x04\x06\x09\x0d\x0f\x15\x16\x1e\x26\x27\x2d\x2f\x33\x36\x38\x3c"


class GuardedPlay(Mode):
    """After a fault it shows a red cross. The save stays as it was until New is tapped."""

    def __init__(self, name: str, services: "Services") -> None:
        super().__init__(name, services)
        self._play: Play | None = None
        self._fault = ""
        self._has_news = False
        self._open()

    def tap(self, pad: int) -> None:
        self._touch("tap", pad)

    def hold(self, pad: int) -> None:
        self._touch("hold", pad)

    def claims(self, pad: int, held: bool) -> bool:
        return self._play is not None and self._play.claims(pad, held)

    def is_locked(self) -> bool:
        return self._play is not None and self._play.is_locked()

    def is_live(self) -> bool:
        return self._play is not None and self._play.is_live()

    def parts_in_hand(self) -> Kit | None:
        return None if self._play is None else self._play.parts_in_hand()

    def advance(self, elapsed_ms: int) -> bool:
        changed = self._call("advance", elapsed_ms) or self._has_news
        self._has_news = False
        return changed

    def busy(self) -> bool:
        return self._has_news if self._play is None else self._play.busy()

    def working(self) -> bool:
        return self._play is not None and self._play.working()

    def work(self, nodes: int) -> int:
        try:  # without `_call`, to leave the maker's rules more of a Pico's stack
            return 0 if self._play is None else self._play.work(nodes)
        except ANY_FAULT as error:
            self._stop(error)
            return 0

    def draw(self) -> None:
        self._call("draw")
        if self._play is None:
            shown = self.services.scene.looks
            shown[:SPACES] = bytes(SPACES)
            for space in _CROSS:
                shown[space] = looks.COUNTDOWN
            shown[key_pad("game")] = looks.KEY_ON

    def fill_report(self, report: "Report") -> None:
        self._call("fill_report", report)
        if self._play is None:
            report["title"] = self.name
            report["status"] = "This game has stopped"
            report["prompt"] = f"{self._fault}. Tap Game to go on, or New to start it again."

    def load(self, position: str, person: int | None, is_layout: bool = False) -> None:
        if self._play is None:
            self._start_again()
        self._call("load", position, person, is_layout)
        if self._play is None:
            raise GameError(self._fault)

    def take_over(self, saved: "SavedGame") -> None:
        self._call("take_over", saved)

    def steer(self, body: "Received") -> "MatchReply":
        reply: MatchReply = self._call("steer", body)
        if self._play is None:
            raise IllegalMoveError(self._fault, (), NOT_NOW)
        return reply

    def taps_for(self, move: str) -> "Iterator[int]":
        if self._play is not None:
            for pad in self._play.taps_for(move):
                yield pad
                if self._play is None:
                    break
        if self._play is None:
            raise GameError(self._fault)

    def leave(self) -> None:
        if self._play is not None:
            self._play.leave()

    def _touch(self, gesture: str, pad: int) -> None:
        if self._play is not None:
            self._call(gesture, pad)
        elif pad == key_pad("new"):
            self._start_again()
        else:
            raise IllegalMoveError("This game has stopped", (key_pad("game"),), NOT_NOW)

    def _call(self, method: str, *arguments: object) -> "Any":
        if self._play is None:
            return None
        try:
            return getattr(self._play, method)(*arguments)
        except ANY_FAULT as error:
            is_refusal = isinstance(error, (IllegalMoveError, MalformedError))
            if is_refusal and not isinstance(error, GameError):
                raise
            self._stop(error)
            return None

    def _open(self) -> None:
        save = self.services.store.get(self.name)
        try:
            # One at a time: a Pico's stack has no room for these imports inside each other.
            for module in ("notation", "game", "description"):
                __import__("pushboard.games.maker." + module)
            if self.name in FLASHED_GAMES:  # here, the stack still has room for a glance
                __import__("pushboard.games.added." + self.name)
            describe(self.name)
            self._play = play = Play(self.name, self.services)
        except ANY_FAULT as error:
            self._stop(error)
            return
        self.keys = play.keys
        # If the maker has changed the rules, some of the saved moves may no longer be legal.
        self._keep_in_library(save, len(play.match.game.moves) + len(play.match.undone))

    def _stop(self, error: BaseException) -> None:
        self.leave()
        self._play = None
        self._fault = str(fault(self.name, error))
        self._has_news = True
        self.keys = ("new",)
        self.services.scene.restart()

    def _start_again(self) -> None:
        try:
            Kit(self.name)
        except ANY_FAULT as error:
            self._stop(error)
            return
        self._keep_in_library(self.services.store.get(self.name), 0)
        self.services.store.put(self.name, b"")
        self._open()

    def _keep_in_library(self, save: bytes | None, moves_kept: int) -> None:
        """Only if the save has more moves than are kept anyway."""
        try:
            saved = saved_game.decode(save or b"")
        except ValueError:
            return
        if save and len(saved.moves) > moves_kept and not saved.in_library:
            opponent = self.services.settings.get("opponent", OPPONENTS, DEFAULT_OPPONENT)
            self.services.library.keep(saved_game.entry(self.name, opponent, save))
