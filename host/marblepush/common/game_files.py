"""Finds the added games on this computer. It also runs on MicroPython, in our own workers."""

import json
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# How a worker is told of the files, as it cannot find the data folder itself.
PATHS_VARIABLE = "_MARBLEPUSH_GAME_FILES"


class Given:
    def __init__(self, every: "list[dict[str, str]]", paths: "dict[str, str]") -> None:
        self._every = every
        self._paths = paths
        every.append(paths)

    def close(self) -> None:
        self._every[:] = [paths for paths in self._every if paths is not self._paths]


class GameFiles:
    def __init__(self) -> None:
        self.is_silent = False  # for a worker, whose stderr is one pipe with its answers
        self._given: list[dict[str, str]] = []
        self._last_run: dict[str, tuple[bytes, dict[str, Any]]] = {}

    def paths(self) -> "dict[str, str]":
        """Each game's file, by the game's name."""
        if told := os.getenv(PATHS_VARIABLE):
            paths: dict[str, str] = json.loads(told)
        elif sys.implementation.name == "micropython":
            paths = {}
        else:
            from marblepush.common.home import added_games

            paths = {path.stem: str(path) for path in added_games()}
        for given in self._given[:]:
            paths.update(given)
        return paths

    def giving(self, paths: "dict[str, str]") -> "Given":
        """Makes these files known as well, until the result is closed."""
        return Given(self._given, paths)

    def names(self) -> "tuple[str, ...]":
        return tuple(sorted(self.paths()))

    def run(self, name: str) -> "dict[str, Any]":
        """Runs the file, unless it is the same as the last time."""
        with open(self.paths()[name], "rb") as file:
            source = file.read()
        if name not in self._last_run or self._last_run[name][0] != source:
            defined: dict[str, Any] = {"__name__": name, "print": self._print}
            exec(compile(source, name + ".py", "exec"), defined)
            self._last_run[name] = source, defined
        return self._last_run[name][1]

    def _print(self, *values: object, sep: str = " ", end: str = "\n", **_: object) -> None:
        """A game's `print` must stay out of a command's results."""
        if not self.is_silent:
            print(*values, sep=sep, end=end, file=sys.stderr)


GAME_FILES = GameFiles()
