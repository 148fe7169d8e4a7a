"""The board's own search, on either runtime, for `BoardPlayer`. It reads these lines:

game NAME POSITION    starts a game
play MOVE             plays either side's move
go LEVEL SEED         answers `move MOVE`, and does not play it
"""

import sys

from marblepush.common.game_files import GAME_FILES
from pushboard.games import describe, new_game

_SLICE_NODES = 20_000


def _main() -> None:
    GAME_FILES.is_silent = True
    while line := sys.stdin.readline():
        command, rest = line.strip().split(" ", 1)
        if command == "game":
            name, position = rest.split(" ", 1)
            game = new_game(name, position)
            # A new one, so that no game depends on the last.
            search = describe(name).new_search(game)
        elif command == "play":
            game.push(game.parse_move(rest))
        else:
            level, seed = rest.split()
            search.start(level, int(seed))
            while not search.run(_SLICE_NODES):
                pass
            print("move", game.move_text(search.best))


if __name__ == "__main__":
    _main()
