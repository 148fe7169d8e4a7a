"""Counts move sequences with the firmware's rules, on either runtime.

Arguments: GAME POSITION DEPTH. It prints `count MOVE N` for each first move.
"""

import sys

from marblepush.common.game_files import GAME_FILES
from marblepush.common.sequences import count_sequences
from pushboard.games import new_game


def _main(name: str, position: str, depth: int) -> None:
    GAME_FILES.is_silent = True
    game = new_game(name, position)
    for move in game.legal_moves():
        text = game.move_text(move)
        game.push(move)
        print("count", text, count_sequences(game, depth - 1))
        game.pop()


if __name__ == "__main__":
    _main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
