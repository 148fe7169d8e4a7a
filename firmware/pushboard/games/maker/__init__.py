"""What a game in one file imports. This module is public: see docs/adding-a-game.md.

The other modules of this package make a whole game out of a maker's `Rules`.
"""

from pushboard.core import spaces

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

__all__ = [
    "BLACK",
    "DIRECTIONS",
    "DRAW",
    "EMPTY",
    "SPACES",
    "WHITE",
    "Look",
    "Position",
    "Rules",
    "neighbours",
    "other",
    "ray",
    "space",
]

# As in core/. They are made by a call, so that `flash` does not take them out as constants.
EMPTY, BLACK, WHITE, DRAW = range(4)
SPACES = range(spaces.SPACES)
DIRECTIONS = range(6)


def other(side: int) -> int:
    return BLACK + WHITE - side


def space(name: str) -> int:
    """The number of a space such as "E5"."""
    number = spaces.space_named(name)
    if number == spaces.OFF:
        raise ValueError(f"no space is called {name!r}")
    return number


def ray(space: int, direction: int) -> bytes:
    """The spaces in a straight line from `space`, which is left out, to the rim."""
    found, table, off = [], spaces.NEIGHBOURS, spaces.OFF  # locals are far quicker on a Pico
    while (space := table[space * 6 + direction]) != off:
        found.append(space)
    return bytes(found)


def neighbours(space: int) -> bytes:
    around = spaces.NEIGHBOURS[space * 6 : space * 6 + 6]
    return bytes([near for near in around if near != spaces.OFF])


class Look:
    """A light of the game's own, and its entry in the page's legend."""

    def __init__(
        self,
        name: str,
        meaning: str,
        colour: "tuple[int, int, int]",
        pulse: bool = False,
        side: int = 0,
    ) -> None:
        self.name = name
        self.meaning = meaning
        self.colour = colour
        self.pulse = pulse
        self.side = side  # whose piece it is, if anybody's


class Position:
    """All that a game may remember."""

    def __init__(self) -> None:
        self.cells = bytearray(spaces.SPACES)
        self.turn = BLACK
        self.played = 0  # moves, counting both sides'
        self.taken = [0, 0, 0]  # by BLACK and by WHITE
        self.memo = 0  # a whole number for the rules' own use
        self.outcome = 0
        self.reason = ""

    def end(self, outcome: int, reason: str = "") -> None:
        """Ends the game. `outcome` is the side that wins, or DRAW."""
        self.outcome = outcome
        self.reason = reason


class Rules:
    """A game's file has one subclass of this. A move is a space, or a tuple of spaces to tap."""

    title = ""
    help = ""
    how_to_move = ""
    piece = "piece"
    taken = ""  # such as "captured", in a game that counts something
    layouts: "Mapping[str, str]" = {"start": "." * spaces.SPACES}
    looks: "Mapping[int, Look]" = {}
    move_limit = 200
    slowness = 1

    def moves(self, position: Position) -> "Sequence[Any]":
        """The legal moves of `position.turn`. A side that has none passes."""
        raise NotImplementedError("the game needs a method `moves`")

    def play(self, position: Position, move: "Any") -> None:
        """Makes a legal move, by changing `position`. The turn then passes by itself."""
        raise NotImplementedError("the game needs a method `play`")

    def finish(self, position: Position) -> None:
        """Ends a game in which neither side can move, or which has reached `move_limit`."""
        lead = position.taken[BLACK] - position.taken[WHITE]
        position.end(DRAW if lead == 0 else BLACK if lead > 0 else WHITE)

    def score(self, position: Position) -> int:
        """How good the position is for `position.turn`. One piece is worth 1,000."""
        lead = position.taken[BLACK] - position.taken[WHITE]
        return 1000 * (lead if position.turn == BLACK else -lead)

    def marks(self, position: Position) -> "Mapping[int, int]":
        """The spaces to light in a special way, each with a key of `looks`."""
        return {}

    def why_not(self, position: Position, taps: "tuple[int, ...]") -> str:
        """Why no move begins with these taps, if the game can say it better than the board."""
        return ""
