"""Positions a few random moves away from a game's, with the laptop's evaluation of them.

A search mostly looks at such positions, and a game has few. They also cost almost nothing to label.
"""

import math

import numba
import numpy as np

from marblepush.engine.interface import PIECE
from marblepush.engine.marble import evaluation, ordering, rules
from marblepush.engine.marble.moves import MOVES
from marblepush.engine.marble.state import Worker
from marblepush.engine.structs import Array
from pushboard.games.marble.notation import LAST_MOVE

_MOST_MOVES = 4


def strays(worker: Worker, samples: Array, count: int, dice: np.random.Generator) -> Array:
    found = samples.take(dice.integers(len(samples), size=count))
    throws = dice.integers(1 << 15, size=(count, 1 + 2 * _MOST_MOVES), dtype=np.int16)
    _stray(worker, found, throws)
    return found


@numba.njit()
def _stray(worker: Worker, samples: Array, throws: Array) -> None:
    for index in range(len(samples)):
        sample, node = samples[index], worker.stack[0]
        node.own, node.enemy, node.side, node.moves_left = sample.own, sample.enemy, 0, LAST_MOVE
        for ply in range(throws[index, 0] % (_MOST_MOVES + 1)):
            evaluation.afresh(worker.network, node)  # fills the sums that the policy reads
            listed = ordering.rank_moves(worker, node)
            # The more promising of two moves, since a search tries those first.
            first, second = throws[index, 2 * ply + 1], throws[index, 2 * ply + 2]
            move = max(node.moves[first % listed], node.moves[second % listed]) % MOVES
            child = worker.stack[ply + 1]
            rules.play(node, worker.effects[move], child)
            if rules.is_over(child):
                break
            node = child
        sample.own, sample.enemy = node.own, node.enemy
        sample.chance = 1 / (1 + math.exp(-evaluation.afresh(worker.network, node) / PIECE))
