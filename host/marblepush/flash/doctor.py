"""Examines a board, from its cable to its pads."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from marblepush import diagnosis
from marblepush.common.errors import UserError
from marblepush.common.home import added_games
from marblepush.common.text import printable
from marblepush.common.versions import update_advice
from marblepush.flash import bench_report, slots
from marblepush.flash.bootsel import Drive
from marblepush.flash.build import MAKERS, game_sources, is_our_main, sources_hash
from marblepush.flash.locate import locate
from marblepush.flash.pico import Pico
from marblepush.flash.update import read_main
from pushboard import VERSION
from pushboard.link import messages
from pushboard.link.interface import Received
from pushboard.wiring.harness import TEST_BOARD

_ANSWER_TIMEOUT_S = 4
_START_TIMEOUT_S = 20
_LEAST_FREE_BLOCKS = 4
_FIGURES_WIDTH = 80
_FLASH = "run `marblepush flash`"


@dataclass(frozen=True)
class Finding:
    topic: str
    text: str
    is_problem: bool = False
    detail: str = ""


def examine(device: str | None, forget_crashes: bool = False) -> Iterator[Finding]:
    """Restarts the board, which keeps its game. Raises UserError if it cannot be reached."""
    board = locate(device)
    if isinstance(board, Drive):
        raise UserError(
            f"the {board.chip()} at {board.path} is in BOOTSEL mode, so no MicroPython is running: "
            f"plug it in again without the button, or {_FLASH}"
        )
    with Pico(board) as pico:
        yield Finding("port", board)
        # First, because a restart forgets how strong each pad's last touch was.
        status, chips = _ask_firmware(pico)
        found = pico.stop()
        found.architecture()  # raises if the firmware cannot run there
        yield Finding("MicroPython", f"{found.release} on a {found.machine}")
        yield _disk(pico, status)
        main, slot = read_main(pico), slots.active_slot(pico)
        if not (main and is_our_main(main) and slot):
            foreign = main and not is_our_main(main)
            advice = "the board runs somebody else's main.py" if foreign else "none is installed"
            yield Finding("firmware", f"{advice}: {_FLASH}", True)
            return
        build = slots.build_in(pico, slot)
        yield from _crashes(pico, forget_crashes)

        pico.restart()
        restarted = pico.hello(_START_TIMEOUT_S)
        if restarted and status is None:
            yield Finding("program", "it was stopped, as mpremote leaves it, and is started again")
            status, chips = _ask_firmware(pico)
        yield _firmware(restarted, build)
        if chips is not None:
            yield from _touch(diagnosis.read(chips))
        elif restarted:
            yield Finding("chips", f"the firmware does not report on them: {_FLASH}", True)


def _ask_firmware(pico: Pico) -> tuple[Received | None, Received | None]:
    status = pico.ask(messages.STATUS, _ANSWER_TIMEOUT_S)
    return status, status and pico.ask(messages.DIAGNOSE, _ANSWER_TIMEOUT_S)


def _disk(pico: Pico, status: Received | None) -> Finding:
    block, total, free = pico.call("space")
    text = f"{free >> 10} of {total >> 10} KB free"
    if free < _LEAST_FREE_BLOCKS * block:
        advice = "`mpremote tree -s` lists its files, and `mpremote rm` removes one"
        return Finding("disk", f"it is full ({text}), so games are not saved: {advice}", True)
    if status and status.get("report", {}).get("saving_fails"):
        advice = "`mpremote rm -r :/saves` starts afresh, without the games and settings"
        return Finding("disk", f"{text}, but a save failed. If that goes on, {advice}", True)
    return Finding("disk", text)


def _crashes(pico: Pico, forget: bool) -> Iterator[Finding]:
    crashes = slots.crashes(pico)
    if forget:
        pico.call("remove", slots.CRASH_LOG)
    if not crashes:
        yield Finding("crashes", "none")
    for crash in crashes:
        counts = crash["firmware"] == VERSION and not forget
        times = "once" if crash["times"] == 1 else f"{crash['times']} times or more"
        text = f"firmware {printable(crash['firmware'])} failed {times}"
        if counts:
            text += ": please report this, unless it was your own build. "
            text += "`marblepush doctor --forget-crashes` clears it"
        lines = crash["text"].splitlines()
        yield Finding("crashes", text, counts, "\n".join(map(printable, lines)))


def _firmware(hello: Received | None, build: slots.Build | None) -> Finding:
    """There is a `build` if the board's files are as they were built."""
    if hello is None:
        cause = "it does not start" if build else "its files are damaged or old"
        return Finding("firmware", f"{cause}: {_FLASH}", True)
    version = printable(hello.get("firmware"))
    if build and build.origin == MAKERS:
        return Finding("firmware", f"{version}, your own build, and every file is whole")
    if version != VERSION:
        return Finding("firmware", f"the board has {version}: {update_advice(version)}", True)
    if build is None:
        return Finding("firmware", f"{version}, but its files are damaged: {_FLASH}", True)
    if build.sources != sources_hash(game_sources(added_games())):
        text = f"{version}, and every file is whole. This computer has other code or added games"
        return Finding("firmware", text)
    return Finding("firmware", f"{version}, and every file is right")


def _touch(found: diagnosis.Diagnosis) -> Iterator[Finding]:
    calibration = "calibrated" if found.calibrated else "not calibrated"
    yield Finding("wiring", f"{found.board} board, {calibration}")
    for bus in found.software_buses:
        why = (
            "no chip answered the Pico's own I2C controller. The board plays, a little more slowly"
        )
        yield Finding(f"bus {bus}", f"runs on SoftI2C, since {why}")
    for problem in found.problems():
        yield Finding("touch", problem, True)
    for chip in found.chips:
        if chip.answers and chip.expected:
            pads = [pad for pad in found.pads if pad.chip == chip.label]
            figures = textwrap.fill("  ".join(map(_figures, pads)), _FIGURES_WIDTH)
            place = f"bus {chip.bus}, address 0x{chip.address:02X}"
            yield Finding(f"chip {chip.label}", f"answers on {place}", detail=figures)
    legend = "each shows its level/noise/last touch, in counts"
    is_bench = found.board == TEST_BOARD
    if not is_bench and any(pad.noise is None or not pad.signal for pad in found.pads):
        legend += ". For the gaps: hold `setup`, touch every pad, and run this again"
    yield Finding("pads", legend)
    if is_bench:
        bench = bench_report.report(found.pads)
        # Once some pads have been tapped, one with no signal may be dead.
        has_gaps = bench.verdict == bench_report.INCOMPLETE and any(p.signal for p in found.pads)
        is_wrong = has_gaps or bench.verdict == bench_report.POOR
        yield Finding("bench", f"{bench.verdict}: {bench.meaning}", is_wrong, bench.text)


def _figures(pad: diagnosis.Pad) -> str:
    return f"{pad.name}={pad.level}/{'-' if pad.noise is None else pad.noise}/{pad.signal or '-'}"
