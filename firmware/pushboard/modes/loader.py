"""Unloads the code of a mode that has been left: a Pico has room for one game at a time."""

import gc
import sys

_MOST_GARBAGE_BYTES = 40_000
_LEAST_GARBAGE_BYTES = 8_000
_MODE_BYTES = 64_000  # what the largest mode takes, with all that it loads later
_ROOMY_BYTES = 200_000  # with this much free, as on a Pico 2, everything can stay


class Modules:
    """Whatever is imported when this is made stays for good.

    Import a mode inside `with`, which collects garbage often. Left to pile up, it would scatter
    the new code until no large block is free. At other times that would only delay touches.
    """

    def __init__(self) -> None:
        self._resident = set(_loaded("pushboard"))
        self._is_cramped = _is_cramped()  # asked once, since it takes a Pico 7 ms
        self._garbage_bytes = _MOST_GARBAGE_BYTES

    def __enter__(self) -> None:
        self._collect_after(self._garbage_bytes)

    def __exit__(self, *_: object) -> None:
        self._collect_after(-1)

    def make_room(self, keep: str) -> None:
        """Unloads all that came later, but for the package `keep`."""
        if not self._is_cramped:
            return
        kept = _loaded(keep)
        for name in sorted(_loaded("pushboard"), reverse=True):  # a package after its modules
            if name not in self._resident and name not in kept:
                _unload(name)
        gc.collect()
        # Garbage may take half of what the mode will leave. On a Pico W that is little.
        spare_bytes = gc.mem_free() - _MODE_BYTES  # type: ignore[attr-defined]
        self._garbage_bytes = max(_LEAST_GARBAGE_BYTES, min(spare_bytes // 2, _MOST_GARBAGE_BYTES))

    def _collect_after(self, allocated_bytes: int) -> None:
        if self._is_cramped:
            gc.threshold(allocated_bytes)  # type: ignore[attr-defined]


def _loaded(package: str) -> "list[str]":
    """The names in `sys.modules` of this package and its modules."""
    if "packs" not in sys.modules:
        return [name for name in sys.modules if (name + ".").startswith(package + ".")]
    numbers = sys.modules["packs"].numbers_of(package)  # on a flashed board
    return [name for name in sys.modules if name[1:].isdigit() and int(name[1:]) in numbers]


def _unload(name: str) -> None:
    del sys.modules[name]
    if "." in name:
        package, child = name.rsplit(".", 1)
        delattr(sys.modules[package], child)


def _is_cramped() -> bool:
    if sys.implementation.name != "micropython":
        return False
    return int(gc.mem_free()) < _ROOMY_BYTES  # type: ignore[attr-defined]
