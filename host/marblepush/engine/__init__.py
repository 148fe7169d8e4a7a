"""The laptop's deep search. Importing this package is quick: Numba loads with an engine."""

import importlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from marblepush.common.errors import UserError
from marblepush.common.sequences import count_sequences
from marblepush.engine.general import GeneralEngine
from marblepush.engine.interface import Engine, Limits, in_pieces
from marblepush.rules import Move, Position
from pushboard.core.moves import MalformedError
from pushboard.games import new_game
from pushboard.games.about import about

__all__ = ["Analysis", "Expert", "Limits", "open_engine"]

DEFAULT_TABLE_MB = 64
MAX_TABLE_MB = 4096
MAX_THREADS = 64

_DEFAULT_TIME_MS = 1000


@dataclass(frozen=True)
class Analysis:
    line: tuple[Move, ...]  # the best play
    score: float  # in pieces, for the side to move; infinite once the result is forced
    depth: int
    nodes: int

    @property
    def move(self) -> Move:
        return self.line[0]


class Expert:
    """Plays every game, one search at a time. Its first search of a game may have to compile."""

    def __init__(self, threads: int = 1, table_mb: int = DEFAULT_TABLE_MB) -> None:
        try:
            _check_sizes(threads, table_mb)
        except UserError as error:
            raise ValueError(str(error)) from None
        self._sizes = threads, table_mb
        self._engines: dict[str, Engine] = {}

    def analyse(
        self,
        position: Position,
        *,
        time_ms: int | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        only: str | Iterable[str] | None = None,
    ) -> Analysis:
        """Stops at the first limit that it reaches, or after a second if none is given.

        It chooses among the moves in `only`. Raises IllegalMoveError if the game is over.
        """
        if not isinstance(position, Position):
            raise TypeError(f"give a Position, not {type(position).__name__}")
        limits = Limits(time_ms, depth, nodes)
        if limits == Limits():
            limits = Limits(time_ms=_DEFAULT_TIME_MS)
        if only is not None:
            only = list(map(position.parse_move, only.split() if isinstance(only, str) else only))
            if not only:
                raise ValueError("`only` needs at least one move")
        if position.game not in self._engines:
            self._engines[position.game] = open_engine(position.game, *self._sizes)
        engine = self._engines[position.game]
        found = engine.search(position.start, position.moves, limits, only=only)
        line = position.after(*found.pv).moves[len(position.moves) :]
        return Analysis(line, in_pieces(found.score), found.depth, found.nodes)

    def close(self) -> None:
        """Frees its threads and tables. A later search starts afresh."""
        while self._engines:
            self._engines.popitem()[1].close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_engine(game: str, threads: int = 1, table_mb: int = DEFAULT_TABLE_MB) -> Engine:
    """An engine for this game. It compiles in `prepare`, or else in its first search."""
    _check_sizes(threads, table_mb)
    if not _has_engine(game):
        return GeneralEngine(game)
    engine: Engine = importlib.import_module(f"{__name__}.{game}").open_engine(threads, table_mb)
    return engine


def perft(game: str, position: str, depth: int) -> int:
    """The number of lines of exactly `depth` moves. Raises MalformedError."""
    if depth < 0:
        raise UserError(f"the depth must be 0 or more, not {depth}")
    if not _has_engine(game):
        return count_sequences(new_game(game, position), depth)
    count: int = importlib.import_module(f"{__name__}.{game}").perft(position, depth)
    return count


def _has_engine(game: str) -> bool:
    try:
        return about(game).has_engine
    except MalformedError as error:
        raise UserError(str(error)) from None


def _check_sizes(threads: int, table_mb: int) -> None:
    if not 1 <= threads <= MAX_THREADS:
        raise UserError(f"the engine takes 1 to {MAX_THREADS} threads, not {threads}")
    if not 1 <= table_mb <= MAX_TABLE_MB:
        raise UserError(f"the engine's table takes 1 to {MAX_TABLE_MB} MB, not {table_mb}")
