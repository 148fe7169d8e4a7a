"""One touch chip, kept running, and what we last knew of it."""

import sys

from pushboard.drivers.mpr121 import Mpr121
from pushboard.wiring.harness import CHIP_INPUTS, bus_and_address

if sys.implementation.name != "micropython":
    from pushboard.core.standins import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pushboard.drivers.sensitivity import Sensitivity
    from pushboard.ports.interface import TouchBus

# A touch can also begin between a look at the interrupt line and the reading, so once is no proof.
_BROKEN_LINE_AFTER = const(2)


class TouchChip:
    """`near`, `out_of_range` and `stuck` have a bit for each input. `near`: it feels something."""

    def __init__(
        self,
        bus: "TouchBus",
        slot: int,
        sensitivity: "Sensitivity",
        on_missed_change: "Callable[[], None]",
    ) -> None:
        self.bus = bus
        self.slot = slot
        self.driver = Mpr121(bus, bus_and_address(slot)[1], on_missed_change)
        self.alive = True
        self.needs_start = True
        self.silent_touches = 0  # in a row, that began without an interrupt
        self.near = 0
        self.out_of_range = 0
        self.stuck = 0
        self._sensitivity = sensitivity
        self._thresholds = b""
        self._tuned_at = 0  # the `changes` of the sensitivity that the thresholds go with

    def refresh(self, interrupted: bool, check: bool) -> None:
        """Reads the chip, starting it if need be. A dead one is tried only at a `check`."""
        if self.alive:
            if not self.try_refresh(interrupted, check):
                self.alive = self.bus.recover() and self.try_refresh(True, True)
        elif check:
            self.alive = self.bus.recover() and self.try_refresh(False, False)
        if not self.alive:
            self.needs_start = True
            self.near = 0

    def try_refresh(self, interrupted: bool, check: bool) -> bool:
        driver = self.driver
        try:
            if check and not driver.is_running():
                self.needs_start = True
            if not self.needs_start:
                if check:
                    self.out_of_range |= driver.out_of_range()
                self._read(interrupted)
            if self.needs_start:
                self.near = self.out_of_range = 0
                self._tuned_at = self._sensitivity.changes
                self._thresholds = self._sensitivity.wake_thresholds(self.slot)
                driver.start(self._thresholds)
                self.needs_start = False
        except OSError:
            return False
        return True

    def add_signals(self, pads: bytes, signals: "dict[int, int]") -> None:
        """Adds those of the last `refresh`, by pad."""
        near, number, first = self.near, 0, self.slot * CHIP_INPUTS
        while near:
            if near & 1:
                # The chip knows its baseline better than we do, and says that this much is there.
                at_least = self._thresholds[number] * 2 // 3
                signals[pads[first + number]] = max(self.driver.signal(number), at_least)
            near >>= 1
            number += 1

    def interrupts(self) -> bool:
        """False once its interrupt line is surely broken."""
        return self.silent_touches < _BROKEN_LINE_AFTER

    def needs_tuning(self) -> bool:
        return self.alive and self._tuned_at != self._sensitivity.changes

    def tune(self) -> None:
        self._tuned_at = self._sensitivity.changes
        thresholds = self._sensitivity.wake_thresholds(self.slot)
        if thresholds != self._thresholds:
            self._thresholds = thresholds
            try:
                self.out_of_range |= self.driver.out_of_range()  # a new start may clear the flags
                self.driver.retune(thresholds)
            except OSError:
                self.needs_start = True

    def _read(self, interrupted: bool) -> None:
        near = self.driver.touches()
        if near is None:
            self.needs_start = True
            return
        if near and not self.near:
            silent = min(self.silent_touches + 1, _BROKEN_LINE_AFTER)
            self.silent_touches = 0 if interrupted else silent
        lost = self.near & ~near
        if near or lost:
            self.driver.read_signals()
            if not near:  # nobody will ask again, and that reading has ended any interrupt
                self.driver.look_for_change()
        # A retune clears the chip's status for one update, though the finger is still there.
        for number in range(CHIP_INPUTS if lost else 0):
            if lost >> number & 1 and self.driver.signal(number) > self._thresholds[number] + 2:
                near |= 1 << number
        self.near = near
