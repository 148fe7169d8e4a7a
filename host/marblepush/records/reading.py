"""Reads a game from any text that holds one, and works out what the text leaves unsaid."""

import re
from pathlib import Path

from marblepush.common.positions import read_position
from marblepush.common.text import counted
from marblepush.records import header
from marblepush.records.annotating import annotated_line
from marblepush.records.decoding import decode, load
from marblepush.records.errors import LayoutNeededError, RecordError, SeveralGamesError
from marblepush.records.record import Record, plain
from marblepush.records.replaying import Replay, replay
from marblepush.records.scanning import scan
from marblepush.records.sheet import Sheet
from pushboard.core.sides import RESULTS
from pushboard.games import GAMES
from pushboard.games.about import about


def read_file(path: Path, layout: str | None = None, number: int | None = None) -> Record:
    """`-` is standard input. Raises RecordError or OSError."""
    return read(load(path), layout, number)


def read(data: bytes | str, layout: str | None = None, number: int | None = None) -> Record:
    """`layout`, a name or a position, overrules the record's. Raises RecordError.

    `number` chooses among several games, from 1.
    """
    return play_sheet(_chosen(decode(data), number), layout)[0]


def play_sheet(sheet: Sheet, layout: str | None = None) -> tuple[Record, list[str]]:
    """The record and its `positions`. Raises RecordError."""
    header.check(sheet)
    if not sheet.moves and header.stated_start(sheet) is None:
        raise RecordError("the record holds no moves and no position")
    added = None if sheet.game in GAMES else sheet.game  # a built-in game shows in the layout
    start = (
        header.stated_start(sheet)
        if layout is None
        else header.read_start(layout, added, "--layout")
    )
    if start is None:
        name, played = _find_layout(sheet)
        return _record(sheet, played, [f"The layout is taken to be {name}."]), played.positions
    played = replay(sheet, start)
    if played.fault:
        raise RecordError(played.fault + _export_advice(sheet, played))
    return _record(sheet, played, []), played.positions


def _chosen(text: str, number: int | None) -> Sheet:
    count = 0
    for count, sheet in enumerate(scan(text), 1):
        if count == number:
            return sheet
    if number is not None:
        raise RecordError(f"there is no game {number}: the record holds {counted(count, 'game')}")
    if count > 1:
        raise SeveralGamesError(count)
    return sheet


def _export_advice(sheet: Sheet, played: Replay) -> str:
    if header.is_playstrategy(sheet) and len(played.moves) < 4:
        return ". If this was saved before April 2026, export it from PlayStrategy again"
    return ""


def _find_layout(sheet: Sheet) -> tuple[str, Replay]:
    """The one layout from which the moves are legal."""
    first = sheet.moves[0].text
    fitting = (name for name in GAMES if re.fullmatch(about(name).move_pattern, first, re.X | re.I))
    game = about(sheet.game or next(fitting, GAMES[0]))
    if not game.layouts:
        raise RecordError(
            f"a game of {game.title} needs the position that it starts from",
            "put it above the moves, or give it with --layout",
        )
    above = [aside.text for aside in sheet.asides.get(0, ())]
    mentioned = header.layouts_mentioned(
        game, " ".join([*sheet.tags.values(), *sheet.titles, *above])
    )
    tries = {name: replay(sheet, read_position(name, game.name)) for name in game.layouts}
    legal = [name for name, played in tries.items() if not played.fault]
    if not legal:
        name = max(tries, key=lambda name: (len(tries[name].spellings), name in mentioned))
        raise RecordError(f"{tries[name].fault} (read from {name}, the layout that fits best)")
    legal = [name for name in legal if name in mentioned] or legal
    legal = [name for name in legal if not tries[name].strays()] or legal
    if len({tries[name].game.text() for name in legal}) > 1:
        raise LayoutNeededError(legal)
    return legal[0], tries[legal[0]]


def _record(sheet: Sheet, played: Replay, notes: list[str]) -> Record:
    if strays := played.strays():
        notes.append(
            f"Most moves are in {played.notation()} notation, but not {plain(strays[0].text)} "
            f"on line {strays[0].line}: check that it is no slip."
        )
    if jump := sheet.misnumbering(within=len(sheet.moves)):
        notes.append(f"{jump}.")
    if remark := next(iter(sheet.remarks.values()), None):
        notes.append(f"{plain(remark.text)!r} on line {remark.line} is taken as a remark.")
    if sheet.unread_positions:
        notes.append(f"Only the first of {sheet.unread_positions + 1} positions is read.")
    outcome = played.game.outcome()
    line = annotated_line(sheet, played, notes)
    black, white = header.players(sheet)
    title, *subtitles = header.titles(sheet)
    return Record(
        played.facts.name,
        played.game.start,
        line.moves,
        result=header.result(sheet) if outcome is None else RESULTS[outcome],
        black=black,
        white=white,
        title=title,
        date=sheet.tags.get("date", ""),
        notation=played.notation(),
        notes=tuple(notes),
        annotations=line.annotations,
        comment="\n".join([*subtitles, *filter(None, [header.unread_result(sheet)]), line.comment]),
        tags=header.other_tags(sheet),
        ended_by=header.ended_by(sheet),
    )
