"""A finger that taps the emulated board, and how long the light under it takes to follow."""

import random
from dataclasses import dataclass
from itertools import islice

from marblepush.sim.chips.hands import PAD_PLACES, TOWARDS_BLACK
from marblepush.sim.chips.motions import Motion
from pushboard.core.pads import light_name, pad_named
from tools.emulator.emulator import BoardFailedError, Emulator

_SPEED_MM_S = 400  # brisk, so the chips feel little of the finger before it lands
_MOST_PAUSE_US = 40_000  # more than a turn of the loop, so that a tap may land anywhere in it
_WHITER = 20  # a touched light turns white: the least of its three colours rises by more than this


@dataclass(frozen=True)
class Touch:
    light: str
    landed_us: int
    lifted_us: int


class Hand:
    def __init__(self) -> None:
        self._random = random.Random(1)

    def touch(self, board: Emulator, name: str, duration_us: int, after_us: int = 0) -> Touch:
        """Puts the finger's motion on the clock. It lands and lifts whatever the board is doing."""
        pad = pad_named(name)
        if pad is None:
            raise BoardFailedError(f"there is no pad {name}")
        delay_us = after_us + self._random.randrange(_MOST_PAUSE_US)
        motion = Motion(board.clock, board.circuit, name, delay_us)
        finger = board.circuit.overlay.finger(PAD_PLACES[pad], "flat", None, TOWARDS_BLACK)
        motion.land(finger, _SPEED_MM_S)
        touch = Touch(light_name(pad), motion.end_us, motion.end_us + duration_us)
        motion.stay(duration_us)
        motion.lift(_SPEED_MM_S)
        return touch


def lit_us(board: Emulator, touch: Touch) -> int | None:
    """When the LEDs took the first frame that shows the finger."""
    first = max(at for at, (shown_us, _) in enumerate(board.frames) if shown_us <= touch.landed_us)
    dimmest, its_tint = 255, 0
    for shown_us, lights in islice(board.frames, first, None):
        whiteness = min(lights[touch.light])
        tint = max(lights[touch.light]) - whiteness
        # A selected marble is nearly as bright already, and only loses its tint.
        if whiteness > dimmest + _WHITER or (whiteness > dimmest and tint < its_tint - 2 * _WHITER):
            return shown_us
        if whiteness <= dimmest:
            dimmest, its_tint = whiteness, tint
    return None
