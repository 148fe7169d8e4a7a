"""One MPR121 touch controller. Section numbers are those of its datasheet, revision 4."""

import errno
import struct
import sys

if sys.implementation.name != "micropython":
    from pushboard.core.standins import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pushboard.ports.interface import TouchBus

_INPUTS = const(12)

_STATUS = const(0x00)
_STATUS_HIGH = const(0x01)
_OUT_OF_RANGE = const(0x02)
_DATA = const(0x04)
_BASELINES = const(0x1E)
_BASELINE_FILTERS = const(0x2B)
_THRESHOLDS = const(0x41)
_DEBOUNCE = const(0x5B)
_CHARGE_AND_TIMING = const(0x5C)
_TIMING = const(0x5D)
_ELECTRODE_CONFIG = const(0x5E)
_AUTO_CONFIG = const(0x7B)
_SOFT_RESET = const(0x80)

_OVER_CURRENT = const(0x80)
_TEN_SAMPLES = const(0x30)  # 1 ms apart, for each update (5.8)

# Twelve inputs, with all ten bits of each baseline loaded from the first reading. The usual five
# bits could start it 31 counts low, which is more than a finger gives.
_STARTED = const(0xCC)
_RESUMED = const(0x0C)  # the same, with the baselines as they were
# Find the charge again only if a pad leaves its range, and then load its baseline afresh.
_RECONFIGURE_ONLY = const(0x0E)

_RESET_KEY = b"\x63"
_RESET_US = const(1000)  # the datasheet names no time; this is what other drivers wait
_SIGNAL_BYTES = const(_BASELINES + _INPUTS - _DATA)

# Each is a register, and the values for it and those that follow.
_SETTINGS = (
    # Largest change passed, step, count and delay (5.5). The baseline rises quickly, so that a
    # hand present at power-on is soon forgotten; falls slowly, so that it does not swallow an
    # approaching finger; and stands still under a touch, so that a hold lasts.
    (_BASELINE_FILTERS, bytes((1, 4, 1, 0) + (1, 1, 1, 49) + (0, 0, 0))),
    (_DEBOUNCE, b"\x00"),  # none, since the firmware tells a blip from a tap (5.7)
    (_CHARGE_AND_TIMING, bytes((0x10, _TEN_SAMPLES))),
    # Let the chip find each pad's charge, within the upper, lower and target levels for 3.3 V.
    (_AUTO_CONFIG, bytes((0x0F, 0, 201, 131, 181))),
)


class Mpr121:
    """Every method raises OSError if the chip does not answer as it should.

    Any transfer ends the chip's interrupt. So reading a level calls `on_missed_change` if the
    touches have changed, and a caller reads `touches` after anything else that it asks.
    """

    def __init__(
        self, bus: "TouchBus", address: int, on_missed_change: "Callable[[], None]"
    ) -> None:
        self._bus = bus
        self._address = address
        self._word = bytearray(2)
        self._signals = bytearray(_SIGNAL_BYTES)
        self._status = bytearray(2)  # as the caller knows it
        self._on_missed_change = on_missed_change

    def start(self, thresholds: bytes) -> None:
        """Sets the chip up from any state. Whatever is on the pads now counts as untouched."""
        self._stop()
        self._bus.write(self._address, _SOFT_RESET, _RESET_KEY)
        self._bus.pause_us(_RESET_US)
        self._bus.write(self._address, _STATUS_HIGH, bytes((_OVER_CURRENT,)))  # clears it (5.2)
        for register, values in _SETTINGS:
            self._set(register, values)
        self._run(thresholds, _STARTED)

    def retune(self, thresholds: bytes) -> None:
        """Keeps the charges and baselines, so a finger that is just landing is not lost."""
        self._stop()
        self._set(_AUTO_CONFIG, bytes((_RECONFIGURE_ONLY,)))
        self._run(thresholds, _RESUMED)

    def is_running(self) -> bool:
        """False after a stop, an over-current or a reset, even one that a retune has followed."""
        word = self._word
        self._bus.read(self._address, _TIMING, word)
        return word[0] == _TEN_SAMPLES and word[1] in (_STARTED, _RESUMED)

    def touches(self) -> int | None:
        """A bit for each input that is over its threshold, or None after an over-current."""
        status = self._status
        self._bus.read(self._address, _STATUS, status)
        if status[1] & _OVER_CURRENT:
            return None
        return status[0] | (status[1] & 0x0F) << 8

    def out_of_range(self) -> int:
        """A bit for each input for which the chip found no charge that works."""
        return self._read_word(_OUT_OF_RANGE) & 0x0FFF

    def level(self, number: int) -> int:
        """In counts, which fall under a finger."""
        level = self._read_word(_DATA + 2 * number) & 0x03FF
        self.look_for_change()
        return level

    def levels(self) -> "tuple[int, ...]":
        data = bytearray(2 * _INPUTS)
        self._bus.read(self._address, _DATA, data)
        self.look_for_change()
        return struct.unpack("<12H", data)

    def read_signals(self) -> None:
        """Reads every level and baseline, for `signal`."""
        self._bus.read(self._address, _DATA, self._signals)

    def signal(self, number: int) -> int:
        """Counts below the baseline. The chip keeps that one's two lowest bits to itself."""
        data = self._signals
        baseline = data[_BASELINES - _DATA + number] << 2 | 2
        return baseline - (data[2 * number] | (data[2 * number + 1] & 3) << 8)

    def look_for_change(self) -> None:
        self._bus.read(self._address, _STATUS, self._word)
        if self._word != self._status:
            self._on_missed_change()

    def _stop(self) -> None:
        """A running chip ignores settings (5.1)."""
        self._bus.write(self._address, _ELECTRODE_CONFIG, b"\x00")

    def _set(self, register: int, values: bytes) -> None:
        """Writes settings, and reads them back: a chip drops them without a word."""
        self._bus.write(self._address, register, values)
        found = bytearray(len(values))
        self._bus.read(self._address, register, found)
        if found != values:
            raise OSError(errno.EIO)

    def _read_word(self, register: int) -> int:
        self._bus.read(self._address, register, self._word)
        return self._word[0] | self._word[1] << 8

    def _run(self, thresholds: bytes, configuration: int) -> None:
        """A touch is a fall of more than its threshold, and ends at two thirds of that."""
        pairs = bytes(counts for touch in thresholds for counts in (touch, touch * 2 // 3))
        self._set(_THRESHOLDS, pairs)
        self._bus.write(self._address, _ELECTRODE_CONFIG, bytes((configuration,)))
        self._status[0] = self._status[1] = 0
        if not self.is_running():
            raise OSError(errno.EIO)
