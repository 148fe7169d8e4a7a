"""One game, whatever it was read from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from marblepush.common.text import counted
from marblepush.records.tree import (
    NO_ANNOTATION,
    Annotation,
    Line,
    plain_line,
    plain_lines,
    trimmed,
)
from pushboard.core.moves import MalformedError
from pushboard.games import describe, game_names, new_game

FORMAT = "Marble Push"  # what our own Record tag says, before its version
MAX_NAME = 120
MAX_TAG = 500
FIELD_TAGS = ("record", "event", "date", "black", "white", "result", "notation", "movesbefore")
ENDINGS = ("rules", "resignation", "agreement", "time", "abandonment")

_RESULT_WORDS = {"b": "Black won", "w": "White won", "draw": "drawn", None: "unfinished"}
_TAG_NAME = re.compile(r"[a-z]\w{0,40}", re.IGNORECASE)


@dataclass(frozen=True)
class Summary:
    """A game's row in a list."""

    game: str
    date: str
    black: str
    white: str
    moves: int
    result: str | None


@dataclass(frozen=True)
class Record:
    """`moves` are legal from `start`, and in the board's own text. Names are `plain`.

    Two records of one game are equal, whatever their comments, variations and other tags.
    """

    game: str
    start: str
    moves: tuple[str, ...] = ()
    result: str | None = None  # "b", "w" or "draw", also by resignation or agreement
    black: str = ""
    white: str = ""
    title: str = ""
    date: str = ""
    notation: str = field(default="", compare=False)  # that which it was read from
    notes: tuple[str, ...] = field(default=(), compare=False)  # what the reader had to assume
    annotations: tuple[Annotation, ...] = field(default=(), compare=False)  # as in a `Line`
    comment: str = field(default="", compare=False)  # before the first move
    tags: tuple[tuple[str, str], ...] = field(default=(), compare=False)  # those with no field
    ended_by: str | None = field(default=None, compare=False)  # of `ENDINGS`, if the record says

    def __post_init__(self) -> None:
        for name in ("black", "white", "title", "date"):
            object.__setattr__(self, name, plain(getattr(self, name)))
        moves = self.moves.split() if isinstance(self.moves, str) else self.moves
        object.__setattr__(self, "moves", tuple(moves))
        if self.result not in _RESULT_WORDS:
            raise ValueError(f"result must be 'b', 'w', 'draw' or None, not {self.result!r}")
        if self.ended_by not in (None, *ENDINGS):
            raise ValueError(f"ended_by must be one of {', '.join(ENDINGS)}, not {self.ended_by!r}")
        pairs = tuple(self.tags.items() if isinstance(self.tags, Mapping) else self.tags)
        for name, _ in pairs:
            if not _TAG_NAME.fullmatch(name):
                raise ValueError(f"a tag's name is one word, not {name!r}")
            if name.lower() in FIELD_TAGS:
                raise ValueError(f"{name} is not one of the other tags: a field holds it")
        tags = tuple((name, plain(value, MAX_TAG)) for name, value in pairs)
        object.__setattr__(self, "tags", tags)
        object.__setattr__(self, "annotations", trimmed(self.annotations, len(self.moves)))
        object.__setattr__(self, "comment", plain_lines(self.comment))

    def annotation(self, index: int) -> Annotation:
        """What is said of `moves[index]`."""
        index += len(self.moves) if index < 0 else 0
        return self.annotations[index] if 0 <= index < len(self.annotations) else NO_ANNOTATION

    def line(self) -> Line:
        """The main line, from which all variations branch."""
        return Line(self.moves, self.annotations, self.comment)

    def with_line(self, line: Line) -> "Record":
        return replace(self, moves=line.moves, annotations=line.annotations, comment=line.comment)

    def positions(self) -> list[str]:
        """The start, and the position after each move."""
        game = new_game(self.game, self.start)
        positions = [game.text()]
        for text in self.moves:
            game.push(game.parse_move(text))
            positions.append(game.text())
        return positions

    def summary(self) -> Summary:
        return Summary(self.game, self.date, self.black, self.white, len(self.moves), self.result)

    def heading(self) -> str:
        players = f"{self.black or 'Black'} against {self.white or 'White'}"
        return f"{players}, {counted(len(self.moves), 'move')}, {result_words(self.result)}"


def title_of(game: str) -> str:
    """The name itself, for a game that this computer lacks or cannot load."""
    try:
        return describe(game).title
    except MalformedError:
        return game


def game_called(text: str) -> str | None:
    """The game with this name or title, in any case."""
    said = text.strip().lower()
    if said in game_names():
        return said
    return next((game for game in game_names() if said == title_of(game).lower()), None)


def result_words(result: str | None) -> str:
    return _RESULT_WORDS[result]


def plain(text: str, longest: int = MAX_NAME) -> str:
    """One short line that is safe to show."""
    return plain_line(text[: 4 * longest])[:longest].strip()
