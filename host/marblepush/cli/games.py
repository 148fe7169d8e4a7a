"""`marblepush games`: lists, searches and exports games."""

import dataclasses
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from marblepush.cli.options import FormatOption, known_game
from marblepush.cli.progress import percent_progress
from marblepush.common.errors import UserError

if TYPE_CHECKING:
    from marblepush.records import Record
    from marblepush.records.game_lists import GameList
    from marblepush.records.searching import Search

_LAST = "last"
_ALL = "all"


def _filter(metavar: str, words: str) -> Any:
    return typer.Option(metavar=metavar, help=f"Search the collection: {words}")


def games(
    numbers: Annotated[
        list[str] | None,
        typer.Argument(metavar="NUMBER", help=f"Games to print as records, `{_LAST}` or `{_ALL}`."),
    ] = None,
    device: Annotated[
        str | None, typer.Option(metavar="PORT", help="The board on this serial port.")
    ] = None,
    storage: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The simulated board with this flash.")
    ] = None,
    collection: Annotated[
        bool, typer.Option("--collection", help="The games that were collected or imported.")
    ] = False,
    export: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Write a file for each game. None is replaced."),
    ] = None,
    format: FormatOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the list as JSON.")] = False,
    player: Annotated[str | None, _filter("NAME", "a part of either player's name.")] = None,
    black: Annotated[str | None, _filter("NAME", "a part of Black's name.")] = None,
    white: Annotated[str | None, _filter("NAME", "a part of White's name.")] = None,
    since: Annotated[str | None, _filter("DATE", "from this year, month or day.")] = None,
    until: Annotated[str | None, _filter("DATE", "up to the end of this one.")] = None,
    layout: Annotated[str | None, _filter("NAME", "games from this layout.")] = None,
    result: Annotated[str | None, _filter("WORD", "black, white, draw or unfinished.")] = None,
    game: Annotated[str | None, _filter("NAME", "marble, penny or an added game.")] = None,
    position: Annotated[str | None, _filter("TEXT", "games that reach this position.")] = None,
    moves: Annotated[
        bool, typer.Option("--moves", help="Show what was played from --position, and the results.")
    ] = False,
) -> None:
    """List a board's games, search the collection, or export games as text.

    By default they are those of the board on USB, or else those of `marblepush play`.
    """
    from marblepush.common.positions import read_position
    from marblepush.common.text import counted
    from marblepush.records import listing, writing
    from marblepush.records.searching import Search

    game = None if game is None else known_game(game)
    start = None if position is None else read_position(position, game)
    search = Search(player, black, white, since, until, layout, result, game, start)
    if (device is not None) + (storage is not None) + collection > 1:
        raise typer.BadParameter("give only one of --device, --storage and --collection.")
    if search != Search() and (device is not None or storage is not None):
        raise typer.BadParameter("a search is of the collection, not of --device or --storage.")
    if as_json and (numbers or export):
        raise typer.BadParameter("--json is for the list: leave out the numbers and --export.")
    if format and not (numbers or export):
        raise typer.BadParameter("--format is for records: give their numbers, or --export.")
    if moves:
        if numbers or export:
            raise typer.BadParameter("--moves prints no games: leave out the numbers and --export.")
        _show_moves(search, as_json)
        return

    listed = _game_list(device, storage, collection or search != Search(), search)
    keys, asked = list(listed.summaries), [key.lower() for key in numbers or [_ALL]]
    every = asked == [_ALL]
    chosen = keys if every else [keys[-1] if key == _LAST and keys else key for key in asked]
    if export is not None:
        exported = 0
        for key, record in _readable(listed, chosen, every, format):
            exported += 1
            prefix = key.zfill(3) if key.isdigit() else "unfinished"
            name = writing.file_name(record, prefix, format=format)
            print(str(writing.save(record, export, name, format)))
        print(f"Exported {counted(exported, 'game')} {listed.place}, to {export}.", file=sys.stderr)
    elif numbers:
        for index, (_, record) in enumerate(_readable(listed, chosen, every, format)):
            print("\n" * bool(index) + writing.write(record, format), end="")
    elif as_json:
        rows = [{"number": key, **dataclasses.asdict(listed.summaries[key])} for key in keys]
        print(json.dumps({"games": rows}))
    elif keys:
        print(f"{counted(len(keys), 'game')} {listed.place}:")
        print(listing.games_text(listed.summaries))
    elif search != Search():
        print(f"No games were {listed.place}.")
    else:
        print(f"There are no games {listed.place} yet.")


def _show_moves(search: "Search", as_json: bool) -> None:
    from marblepush.records.archive import Archive
    from marblepush.records.listing import played_text

    if search.position is None:
        raise typer.BadParameter("--moves needs --position.")
    with percent_progress("Indexing") as show:
        played = Archive(progress=show).moves_from(search.position, search)
    if as_json:
        print(json.dumps({"moves": [dataclasses.asdict(each) for each in played]}))
    else:
        print(played_text(played))


def _readable(
    listed: "GameList", keys: list[str], every: bool, format: str | None
) -> "Iterator[tuple[str, Record]]":
    """With `every`, a game with a fault is left out. Otherwise it stops the command."""
    from marblepush.records import RecordError
    from marblepush.records.writing import notation_of

    def load(key: str) -> "Record":
        record = listed.record(key)
        try:
            notation_of(record.game, format)
        except RecordError as error:
            raise RecordError(f"game {key}: {error}") from None
        return record

    if not every:
        yield from [(key, load(key)) for key in keys]
        return
    for key in keys:
        try:
            yield key, load(key)
        except RecordError as error:
            print(f"Left out: {error}.", file=sys.stderr)


def _game_list(
    device: str | None, storage: Path | None, collected: bool, search: "Search"
) -> "GameList":
    from marblepush.common.home import play_storage
    from marblepush.laptop import ports
    from marblepush.laptop.connection import connect
    from marblepush.records.archive import Archive
    from marblepush.records.game_lists import list_board, list_collection
    from marblepush.records.library import Library
    from marblepush.sim.library import StoredLibrary

    if storage is not None:
        return list_board(f"on the simulated board in {storage}", StoredLibrary(storage))
    if device is not None or (not collected and ports.usb_picos()):
        try:
            with connect(device) as board:
                return list_board(f"on the board on {board.device}", Library(board.request))
        except ports.PortError as error:
            if error.cause != "busy":
                raise
            raise UserError(f"{error}; if that is serve, --collection has the games") from None
    if not collected and play_storage().exists():
        return list_board("on the board of `marblepush play`", StoredLibrary(play_storage()))
    with percent_progress("Indexing") as show:
        return list_collection(Archive(progress=show), search)
