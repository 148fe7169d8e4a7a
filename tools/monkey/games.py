"""The games that the monkey plays: the built-in ones, and the example as an added game."""

from pushboard.games import GAMES as BUILT_IN
from pushboard.modes import GAME_KEY_MODES

ADDED = {"yavalath": __file__[: __file__.rindex("tools")] + "examples/yavalath.py"}
GAMES = BUILT_IN + tuple(ADDED)
PASTIMES = GAME_KEY_MODES + tuple(ADDED)  # all that the Game key leads to
