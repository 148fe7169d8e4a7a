"""The games that the monkey plays: the built-in ones, and the example as an added game."""

from pushboard.games import GAMES as BUILT_IN

ADDED = {"yavalath": __file__[: __file__.rindex("tools")] + "examples/yavalath.py"}
GAMES = BUILT_IN + tuple(ADDED)
