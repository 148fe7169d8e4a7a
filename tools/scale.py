"""What ten times the usual work costs. A ratio of 10 is in proportion, and 1 is flat."""

import asyncio
import multiprocessing
import tempfile
import time
import tracemalloc
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from pathlib import Path
from typing import cast

import aiohttp

from marblepush.engine.interface import Info
from marblepush.laptop import events
from marblepush.laptop.far import whole_game
from marblepush.laptop.host import Host
from marblepush.laptop.mirror import Mirror
from marblepush.laptop.printer import Printer
from marblepush.laptop.requests import Reply
from marblepush.laptop.virtual_searcher import VirtualSearcher
from marblepush.records import Record
from marblepush.records.collection import Collection
from marblepush.records.library import Library
from marblepush.sim import Board
from marblepush.sim.script import run_script
from marblepush.web import server
from marblepush.web.stage import Stage
from marblepush.web.state import State
from pushboard.games import new_game
from pushboard.link.interface import Message
from pushboard.link.messages import MATCH

# Sets up work of a given size, and gives the function that does it.
_Trial = Callable[[int], AbstractContextManager[Callable[[], object]]]

_TIMES = 10
_TO_AND_FRO = ("c3d3", "g5f5", "d3c3", "f5g5")
_STATES = 200
_MINUTE_MS = 60_000
_REPLY_WITHIN_S = 30


def main() -> None:
    """Times are the processor time of one thread, so that other programs matter little."""
    trials: dict[str, tuple[_Trial, int]] = {
        "collecting a game among {:,}": (_collecting, 100),
        "a script of {:,} lines": (_script, 100),
        "{:,} minutes on a running clock": (_running_clock, 1),
        "{:,} moves of a game with a far player": (_far_game, 36),
        "{:,} tabs": (_tabs, 3),
        "{:,} minutes of `serve`": (lambda minutes: _serving(minutes, watch=False), 60),
        "{:,} minutes of `serve --watch`": (lambda minutes: _serving(minutes, watch=True), 6),
    }
    print("| work | time | against a tenth of it | peak memory | against a tenth of it |")
    print("| --- | --- | --- | --- | --- |")
    for name, (trial, usual) in trials.items():
        _cost(trial, 1)  # loads and compiles all that it uses
        usual_s, usual_bytes = _cost(trial, usual)
        large_s, large_bytes = _cost(trial, usual * _TIMES)
        print(
            f"| {name.format(usual * _TIMES)} | {large_s:.2f} s | {large_s / usual_s:.1f} "
            f"| {large_bytes // 1024:,} KiB | {large_bytes / usual_bytes:.1f} |",
            flush=True,
        )


def _cost(trial: _Trial, size: int) -> tuple[float, int]:
    """Seconds, and the most bytes allocated at once. Tracing those is slow, so it works twice."""
    with trial(size) as work:
        started_s = time.thread_time()
        work()
        spent_s = time.thread_time() - started_s
    with trial(size) as work:
        tracemalloc.start()
        try:
            work()
            return spent_s, tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()


class _Games(Library):
    def __init__(self, last: int) -> None:
        self.board, self.numbers = 1, range(1, last + 1)
        self._record = Record("marble", new_game("marble", "standard").text(), _TO_AND_FRO * 25)

    def read(self, number: int) -> Record:
        return self._record


@contextmanager
def _collection(games: int) -> Iterator[Collection]:
    with tempfile.TemporaryDirectory() as folder:
        collection = Collection(Path(folder))
        collection.collect(_Games(games))
        yield collection


@contextmanager
def _collecting(games: int) -> Iterator[Callable[[], object]]:
    with _collection(games) as collection:
        yield lambda: collection.collect(_Games(games + 1))


@contextmanager
def _script(lines: int) -> Iterator[Callable[[], object]]:
    """On CPython, so that the firmware's own time and memory count too."""
    ten = [f"move {move}" for move in _TO_AND_FRO] + ["tap undo", "hold undo", "tap A1", "tap A1"]
    text = "\n".join([*ten, "settle", "show", ""]) * max(1, lines // 10)
    with Board("cpython") as board, tempfile.TemporaryDirectory() as folder:
        board.tap("friend")
        Path(folder, "script").write_text(text)
        with Path(folder, "script").open("rb") as script:
            yield lambda: deque(run_script(board, script), maxlen=0)


@contextmanager
def _running_clock(minutes: int) -> Iterator[Callable[[], object]]:
    with Board("cpython") as board:
        board.tap("friend")
        board.set_clock("30+20")
        board.move(_TO_AND_FRO[0])
        yield lambda: board.wait(60 * minutes)


@contextmanager
def _far_game(moves: int) -> Iterator[Callable[[], object]]:
    """The host sends the whole game with each of White's moves, as `online` may."""
    host, line = Host(_searcher()), _TO_AND_FRO * moves

    def play() -> None:
        for played in range(0, moves, 2):
            board.move(line[played])
            game = whole_game("marble", start, line[: played + 2])
            reply = host.request(MATCH, {**game, "seat": "w", "here": True})
            for _ in range(_REPLY_WITHIN_S):
                if not reply.done():
                    board.wait(1)
            reply.result(timeout=0)
        assert board.show()["moves_played"] == played + 2

    with Board("cpython") as board:
        start = board.show()["position"] or ""
        board.tap("friend")
        board.plug(host)
        board.wait(2)
        host.request(MATCH, {"seat": "w"})
        board.wait(1)
        yield play


class _Changing(Stage):
    """Changes a fixed number of times, once its tabs are there."""

    def __init__(self, tabs: int) -> None:
        with Board("cpython") as board:
            super().__init__(cast(State, board.show()))  # tabs need only the size of a state
        self._tabs = tabs

    def request(self, kind: str, body: Message | None = None) -> Reply:
        return Reply()

    async def run(self) -> None:
        while len(self._watchers) < self._tabs:
            await self._woken.wait()
            self._woken.clear()
        for change in range(_STATES):
            self._publish(self.state | {"moves_played": change})
            await asyncio.sleep(0.002)


@contextmanager
def _tabs(count: int) -> Iterator[Callable[[], object]]:
    stage = _Changing(count)
    with server.listen(0) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/socket"
        browser = multiprocessing.get_context("spawn").Process(
            target=_open_tabs, args=(address, count), daemon=True
        )
        browser.start()
        yield lambda: asyncio.run(server.serve(stage, listener, lambda url: None))
        browser.join()


def _open_tabs(address: str, count: int) -> None:
    async def read(session: aiohttp.ClientSession) -> None:
        async for _ in await session.ws_connect(address):
            pass

    async def read_all() -> None:
        async with aiohttp.ClientSession() as session:
            await asyncio.gather(*(read(session) for _ in range(count)))

    asyncio.run(read_all())


class _FirstMove:
    """Stands in for the engine, whose table has a fixed size."""

    def __init__(self, game: str) -> None:
        self._game = game

    def prepare(self, *_: object) -> None:
        """There is nothing to compile."""

    def search(self, position: str, moves: tuple[str, ...], *_: object) -> Info:
        game = new_game(self._game, position)
        for text in moves:
            game.push(game.parse_move(text))
        return Info((game.move_text(game.legal_moves()[0]),))


def _searcher() -> VirtualSearcher:
    return VirtualSearcher(_FirstMove)  # type: ignore[arg-type]


class _Recorder(Host):
    def __init__(self, watch: bool) -> None:
        super().__init__(_searcher(), watch)
        self.heard: list[tuple[bytes, int]] = []

    def exchange(self, data: bytes, now_ms: int) -> bytes:
        self.heard.append((data, now_ms))
        return super().exchange(data, now_ms)


@cache
def _a_minute_of_play(watch: bool) -> list[tuple[bytes, int]]:
    host = _Recorder(watch)
    with Board() as board:
        board.plug(host)
        board.tap("expert")
        while board.seconds * 1000 < _MINUTE_MS:
            board.move(_FirstMove("marble").search(str(board.show()["position"]), ()).pv[0])
            board.settle()
            board.wait(5)
    return [(data, at_ms) for data, at_ms in host.heard if at_ms < _MINUTE_MS]


@contextmanager
def _serving(minutes: int, watch: bool) -> Iterator[Callable[[], object]]:
    """The parts of `serve` that keep state, hearing the same minute of a game again and again."""
    minute, searcher = _a_minute_of_play(watch), _searcher()
    with tempfile.TemporaryFile("w") as output:
        mirror, printer = Mirror(searcher), Printer(output)

        def handle(event: events.Event) -> None:
            mirror.handle(event)
            printer.handle(event)

        def serve() -> None:
            host = Host(searcher, watch, handle)
            for start_ms in range(0, minutes * _MINUTE_MS, _MINUTE_MS):
                for data, at_ms in minute:
                    host.exchange(data, start_ms + at_ms)
                    mirror.advance(start_ms + at_ms)

        yield serve


if __name__ == "__main__":
    main()
