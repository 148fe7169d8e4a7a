"""The steps against each other, and the board finding a scripted player's level."""

import contextlib
import functools
import threading
from collections.abc import Callable

from marblepush.common import runtimes
from marblepush.engine.interface import Limits
from marblepush.matches.engine_player import Effort, Terms
from marblepush.matches.interface import Player
from marblepush.matches.match import Played, play, schedule
from marblepush.matches.players import new_player
from marblepush.matches.referee import referee
from marblepush.matches.tally import Tally
from pushboard.core.sides import other
from pushboard.games import describe
from pushboard.modes.play.ladder import Ladder
from pushboard.modes.play.match import Match
from pushboard.panel.scene import Scene
from pushboard.storage.settings import Settings
from pushboard.storage.store import Store

SEED = 1
UGI_NODES = 1200  # a move, for a player named `ugi:COMMAND`


class _NoFiles:
    def read(self, name: str) -> bytes | None:
        return None

    def write(self, name: str, data: bytes) -> None:
        pass


def player(name: str, game: str = "marble") -> Player:
    terms = Terms(game, Limits(nodes=UGI_NODES))
    return new_player(name, runtimes.choose(None), terms, Effort())


def score(upper: str, lower: str, game: str, games: int, layout: str) -> float:
    """Prints a row of a table, and returns the first player's share of the points."""
    tally = Tally()
    new_upper, new_lower = (functools.partial(player, name, game) for name in (upper, lower))
    for played in play(schedule(game, games, SEED, [layout]), new_upper, new_lower):
        tally.add(played)
    print(f"| `{upper}` | `{lower}` | {tally} | {tally.score:.1%} |", flush=True)
    return tally.score


def climb(new_person: Callable[[], Player], games: int) -> list[tuple[int, float]]:
    """The step of each game against the firmware's own ladder, and the person's points in it."""
    description, history = describe("marble"), []
    ladder = Ladder(description, Settings(Store(_NoFiles())))
    ladder.choose(None)
    match = Match(description, description.new_game("standard"), "medium")
    with contextlib.closing(new_person()) as person:
        for pairing in schedule("marble", games, SEED):
            side, step = pairing.side_of_a, ladder.step()
            with contextlib.closing(player(f"step-{step}")) as computer:
                players = {side: person, other(side): computer}
                verdict = referee(
                    "marble", pairing.position, players, pairing.seed, threading.Event()
                )
            match.load(pairing.position, side)
            match.choose_step(step)
            for text in verdict.moves:
                ladder.follow(match, Scene(), has_old_game=False)
                match.play(
                    match.game.parse_move(text), None if match.game.turn == side else "board"
                )
            ladder.follow(match, Scene(), has_old_game=False)
            history.append((step, Played(pairing, verdict).points_of_a))
    return history
