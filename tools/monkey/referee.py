"""Holds a board to the rules, and to the promise that no game is lost."""

from array import array
from binascii import crc32

from pushboard.core.moves import PASS
from pushboard.core.sides import TIME, other
from pushboard.games import new_game
from pushboard.storage import saved_game
from tools.monkey.games import GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pushboard.games.interface import Game
    from pushboard.modes.play.match import Match
    from pushboard.modes.play.mode import Play
    from pushboard.modes.services import Services

    Line = tuple[str, list[int]]  # a start, and the moves from there, with those to redo

# What may have changed the game: somebody's move, Undo, New or a load; or none.
PERSON, COMPUTER, FAR, UNDO, REDO = "person", "computer", "far player", "undo", "redo"
_MOVERS = (PERSON, COMPUTER, FAR)
REPLACEMENT, NOTHING = "new", "nothing"

_UNSAVED_US = 1_500_000  # changes that come as quickly as this count as one last move
_EVICTION_MARGIN = 3  # a power cut may come when the oldest games are already overwritten
_CHECKED_DEBTS = 4
_REMEMBERED_LISTINGS = 16


class FoulError(Exception):
    """The board has broken a promise."""


class _State:
    def __init__(self, line: "Line", played: int, since_us: int) -> None:
        self.line = line
        self.played = played
        self.since_us = since_us
        self.debt: tuple[int, Line] | None = None  # the game that it replaced, by library number
        self.side_and_layout = (0, "")
        self.has_persons_move = False
        self.is_branch = False  # the computer has moved over moves to redo, and nobody since
        self.owed: _State | None = None  # the game that Undo must bring back
        self.may_return: list[Line] = []  # all that was replaced since a person last moved


class Referee:
    def __init__(self, count: "Callable[[str], None]") -> None:
        self._count = count
        self._states: dict[str, list[_State]] = {name: [] for name in GAMES}  # the latest last
        self._shadows: dict[str, Game] = {}
        # A game is listed once, even if the library has since dropped it to make room.
        # Each listing is a number and a checksum. The lists start full, so the heap does not grow.
        self._listed = {name: [(0, n) for n in range(_REMEMBERED_LISTINGS)] for name in GAMES}
        self._debts: list[tuple[int, Line]] = []
        self._endings: dict[str, tuple[int, str] | None] = {}

    def watch(self, play: "Play", cause: str, now_us: int) -> None:
        """To be called after anything that could change the game."""
        game, states = play.match.game, self._states[play.name]
        state = _State((game.start, list(play.match.to_saved().moves)), len(game.moves), now_us)
        state.side_and_layout = (play.match.person, play.match.layout)
        self._watch_ending(play, state.line)
        if states and (state.line, state.played) == (states[-1].line, states[-1].played):
            states[-1].side_and_layout = state.side_and_layout
            return
        if states:
            self._judge(play, states[-1], state, cause)
        if not states or cause not in _MOVERS:
            self._shadows[play.name] = _replayed(play.name, state)
        self.compare(play)
        if game.outcome() is not None and not (play.match.undone or play.is_locked()):
            self._in_library(play, state.line)
            if cause in _MOVERS:
                self._count(f"{play.name} finished")
        states.append(state)
        self._forget_the_saved(states, now_us)

    def undo_was_refused(self, play: "Play") -> None:
        if self._states[play.name][-1].owed is not None:
            raise FoulError(f"Undo has not brought back the game of {play.name} that was replaced")

    def compare(self, play: "Play") -> None:
        shown, due = play.match.game.text(), self._shadows[play.name].text()
        if shown != due:
            raise FoulError(f"the position is {shown}, but the moves lead to {due}")

    def after_power_cut(self, services: "Services", cut_us: int) -> None:
        for name in GAMES:
            states = self._states[name]
            self._forget_the_saved(states, cut_us)
            data = services.store.get(name)
            if data is None and len(states) < 2:
                states.clear()
            elif states:
                self._go_back(name, states, saved_game.decode(data) if data else None)
        for number, line in self._debts:
            if not (_evicted(services, number) or _kept_line(services, number) == line):
                raise FoulError(f"a power cut has lost game {number} of the library")

    def _watch_ending(self, play: "Play", line: "Line") -> None:
        """Of a kind that no move brings."""
        match, before = play.match, self._endings.get(play.name)
        self._endings[play.name] = match.ending
        if match.ending is None or match.ending == before:
            return
        outcome, cause = match.ending
        self._count(f"ended by {cause}")
        is_flag = cause == TIME and not match.online()
        if is_flag and (match.clock is None or match.clock.left_ms[other(outcome)]):
            raise FoulError("a side has lost on time with time left")
        if line[1]:
            self._in_library(play, line)

    def _judge(self, play: "Play", before: _State, after: _State, cause: str) -> None:
        start, moves = before.line
        after.owed, after.may_return = before.owed, before.may_return
        after.has_persons_move = before.has_persons_move
        after.is_branch = before.is_branch and cause not in (PERSON, REPLACEMENT)
        if cause == UNDO and before.is_branch and before.owed is not None:
            if after.line != before.owed.line:
                raise FoulError("Undo has not brought back the moves to redo")
            self._judge_return(play, before, after)
        elif cause == REPLACEMENT and not after.line[1]:
            after.owed = before if before.has_persons_move else before.owed
            after.may_return = before.may_return + [before.line]
            after.has_persons_move = False
            if moves:
                after.debt = self._in_library(play, before.line)
                self._count("game replaced")
        elif cause in (UNDO, REDO) and after.line == before.line:
            if (after.played < before.played) != (cause == UNDO):
                raise FoulError(f"{cause} has gone the wrong way")
            self._count(cause)
        elif cause == UNDO and after.line in before.may_return:
            self._judge_return(play, before, after)
        elif cause in _MOVERS and after.played == before.played + 1:
            move = after.line[1][-1]
            if after.line != (start, moves[: before.played] + [move]):
                raise FoulError("a move has changed the moves before it")
            if cause == COMPUTER and move != PASS and before.played < len(moves):
                self._note_branch(play, before, after)
            self._judge_move(play, move, cause)
            if cause == PERSON:
                after.has_persons_move, after.owed, after.may_return = True, None, []
        else:
            raise FoulError(f"{play.name} has changed, and '{cause}' cannot do that")

    def _note_branch(self, play: "Play", before: _State, after: _State) -> None:
        after.may_return = before.may_return + [before.line]
        if before.owed is None:
            after.is_branch = True
        if before.has_persons_move:
            before.side_and_layout = (self._shadows[play.name].turn, play.match.layout)
            after.owed, after.has_persons_move = before, False

    def _judge_return(self, play: "Play", before: _State, after: _State) -> None:
        owed = before.owed
        after.is_branch = False
        if len(before.line[1]) > 1 and not before.is_branch:
            after.debt = self._in_library(play, before.line)
        if owed is not None and after.line == owed.line:
            # The computer may have moved over a redo move with that same move.
            if after.played > owed.played and before.may_return.count(after.line) > 1:
                return
            if (after.played, after.side_and_layout) != (owed.played, owed.side_and_layout):
                raise FoulError("a game has come back without its place, its side or its layout")
            after.has_persons_move, after.owed, after.may_return = True, None, []
            self._count("game brought back")

    def _judge_move(self, play: "Play", move: int, cause: str) -> None:
        shadow = self._shadows[play.name]
        if move not in shadow.legal_moves() or shadow.parse_move(shadow.move_text(move)) != move:
            raise FoulError(f"the move {move} is not legal in {shadow.text()}")
        if move == PASS:
            self._count("pass")
        elif play.match.ending is not None:
            raise FoulError(f"the {cause} has moved after the end")
        elif cause != _whose_turn(play.match, shadow.turn):
            raise FoulError(f"the {cause} has moved out of turn")
        else:
            mover = "laptop" if play.match.mover == "laptop" else play.match.opponent
            self._count(f"{play.name} move by {mover if cause == COMPUTER else cause}")
        shadow.push(move)

    def _in_library(self, play: "Play", line: "Line") -> "tuple[int, Line]":
        services, listed = play.services, self._listed[play.name]
        checksum = crc32(array("H", line[1]), crc32(line[0].encode()))
        for number in range(services.library.last, services.library.first() - 1, -1):
            if _kept_line(services, number) == line:
                if (number, checksum) not in listed:
                    listed[:] = listed[1:] + [(number, checksum)]
                return number, line
        for number, listed_checksum in listed:
            if listed_checksum == checksum and _evicted(services, number):
                return number, line
        raise FoulError(f"a game of {play.name} is over or given up, but not in the library")

    def _forget_the_saved(self, states: "list[_State]", now_us: int) -> None:
        """Leaves those that a power cut may bring back: the one before the last, at least."""
        while len(states) > 2 and states[1].since_us < now_us - _UNSAVED_US:
            del states[0]
            self._owe(states[0])

    def _owe(self, state: _State) -> None:
        if state.debt is not None:
            self._debts = self._debts[1 - _CHECKED_DEBTS :] + [state.debt]
            state.debt = None

    def _go_back(
        self, name: str, states: "list[_State]", saved: "saved_game.SavedGame | None"
    ) -> None:
        found = saved and ((saved.start, list(saved.moves)), saved.played)
        for state in states:
            self._owe(state)
            if (state.line, state.played) == found:
                if state is not states[-1]:
                    self._count("change lost to a power cut")
                    state.owed = None  # a later game may have been set aside in its place
                    state.may_return = [line for each in states for line in each.may_return]
                states[:] = [state]
                self._shadows[name] = _replayed(name, state)
                return
        raise FoulError(f"a power cut has cost {name} more than its last move")


def _whose_turn(match: "Match", side: int) -> str:
    if side != match.absent():
        return PERSON
    return COMPUTER if match.far is None else FAR


def _replayed(name: str, state: _State) -> "Game":
    start, moves = state.line
    game = new_game(name, start)
    game.replay(moves[: state.played])
    return game


def _kept_line(services: "Services", number: int) -> "Line | None":
    entry = services.library.entry(number) if number <= services.library.last else None
    if entry is None:
        return None
    saved = saved_game.read_entry(entry)[2]
    return saved.start, list(saved.moves)


def _evicted(services: "Services", number: int) -> bool:
    first = services.library.first()
    return first > 1 and number < first + _EVICTION_MARGIN
