"""The last few crashes, kept for `marblepush doctor`. docs/flashing.md describes the file."""

import json
import sys

from pushboard import VERSION
from pushboard.storage.envelope import seal, unseal
from pushboard.storage.real_names import with_real_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from pushboard.storage.interface import Files

    class Crash(TypedDict):
        firmware: str
        text: str
        times: int


NAME = "crashes"

_MAX_TIMES = 20  # counting further would only wear the flash
_MAX_ENTRIES = 4
_MAX_TEXT = 700


def crashes_in(data: bytes | None) -> "list[Crash]":
    """The entries of the file, oldest first."""
    try:
        entries = json.loads((unseal(data) or b"[]").decode())
    except (ValueError, TypeError, RuntimeError):  # the last is for JSON nested too deeply
        return []
    sound = filter(_is_entry, entries if isinstance(entries, list) else ())
    return [{"firmware": e["firmware"], "text": e["text"], "times": e["times"]} for e in sound]


def record_crash(files: "Files", text: str) -> None:
    """A disk that is full loses the entry, and raises nothing."""
    if "packs" in sys.modules:  # only a flashed board has it
        text = with_real_names(text, sys.modules["packs"].slot + "/names")
    if len(text) > _MAX_TEXT:  # the place and the error's name may be at either end
        text = text[: _MAX_TEXT // 2] + "..." + text[-_MAX_TEXT // 2 :]
    text = _printable(text)
    entries = crashes_in(files.read(NAME))
    if entries and (entries[-1]["firmware"], entries[-1]["text"]) == (VERSION, text):
        if entries[-1]["times"] >= _MAX_TIMES:
            return
        entries[-1]["times"] += 1
    else:
        entries.append({"firmware": VERSION, "text": text, "times": 1})
    try:
        files.write(NAME, seal(json.dumps(entries[-_MAX_ENTRIES:]).encode()))
    except OSError:
        return


def _printable(text: str) -> str:
    """Works on bytes: MicroPython interns each character of a string, and the heap may be full."""
    starts = (byte for byte in text.encode() if not 0x80 <= byte < 0xC0)  # one for a character
    return bytes(b if 0x20 <= b < 0x7F or b == ord("\n") else ord("?") for b in starts).decode()


def _is_entry(entry: object) -> bool:
    return (
        isinstance(entry, dict)
        and isinstance(entry.get("firmware"), str)
        and isinstance(entry.get("text"), str)
        and isinstance(entry.get("times"), int)
    )
