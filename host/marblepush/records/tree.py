"""What a record says about its moves: comments, marks and variations."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

MARKS = ("!", "?", "!!", "??", "!?", "?!")  # PGN also writes these as $1 to $6

_NUMBERED_MARK = re.compile(r"\$[0-9]{1,3}")
_JOINERS = "\u200c\u200d"  # invisible, yet part of the spelling in several scripts


@dataclass(frozen=True)
class Annotation:
    """What is said of one move. Its variations are played instead of it."""

    comment: str = ""
    marks: tuple[str, ...] = ()  # of `MARKS`, or PGN's numbered ones such as `$14`
    variations: "tuple[Line, ...]" = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "comment", plain_lines(self.comment))
        object.__setattr__(self, "marks", tuple(dict.fromkeys(map(_mark, self.marks))))
        object.__setattr__(self, "variations", tuple(v for v in self.variations if v.moves))


@dataclass(frozen=True)
class Line:
    """Moves in the board's own text. The annotations go with them in order, and may end early."""

    moves: tuple[str, ...] = ()
    annotations: tuple[Annotation, ...] = ()
    comment: str = ""  # before the first move

    def __post_init__(self) -> None:
        moves = self.moves.split() if isinstance(self.moves, str) else self.moves
        object.__setattr__(self, "moves", tuple(moves))
        object.__setattr__(self, "annotations", trimmed(self.annotations, len(self.moves)))
        object.__setattr__(self, "comment", plain_lines(self.comment))

    def annotation(self, index: int) -> Annotation:
        index += len(self.moves) if index < 0 else 0
        return self.annotations[index] if 0 <= index < len(self.annotations) else NO_ANNOTATION


def trimmed(annotations: Iterable[Annotation], moves: int) -> tuple[Annotation, ...]:
    """Without empty ones at the end, so that one tree has one form."""
    kept = list(annotations)[:moves]
    while kept and kept[-1] == NO_ANNOTATION:
        kept.pop()
    return tuple(kept)


def plain_line(text: str) -> str:
    """One line, without the characters that steer a terminal or turn text around."""
    if not text.isprintable():
        text = "".join(
            " " if unicodedata.category(c) in ("Cc", "Cf", "Cs") and c not in _JOINERS else c
            for c in text
        )
    return " ".join(text.split())


def plain_lines(text: str) -> str:
    return "\n".join(map(plain_line, text.splitlines())).strip()


def _mark(text: str) -> str:
    if text in MARKS:
        return text
    if not _NUMBERED_MARK.fullmatch(text):
        raise ValueError(f"{text!r} is not a mark: give {' '.join(MARKS)}, or $ and a number")
    number = int(text[1:])
    return MARKS[number - 1] if 1 <= number <= len(MARKS) else f"${number}"


NO_ANNOTATION = Annotation()
