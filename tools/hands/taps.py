"""Counts what the firmware makes of seeded taps. It runs on either runtime.

Arguments: overlay, supply, seed, taps, and perhaps a folder with the first release's `pushboard`.
"""

import json
import sys

from marblepush.sim.rig import Rig
from pushboard.core.pads import PADS
from pushboard.core.rng import Random
from pushboard.panel import touches
from pushboard.wiring.harness import Harness
from tools.hands.people import People

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

RIGHT, REFUSED, LOST, WRONG = "right", "refused", "lost", "wrong"

_NOISE_COUNTS = 2  # either way
_PAUSE_US = 120_000
_TAP_KINDS = (touches.TAP, touches.HOLD, touches.SLOW_PRESS, touches.SWIPE)
_UNCLEAR = -1


def new_rig(seed: int, overlay: str, supply: str) -> Rig:
    rig = Rig(seed, None, {"overlay": overlay, "supply": supply}, _no_laptop)
    rig.circuit.set_noise(_NOISE_COUNTS)
    if overlay == "weekend":  # its preset gives the board a table of its own
        services = rig._app._services
        pads, chain = (
            bytes(table).hex() for table in (services.harness.pads, services.harness.chain)
        )
        services.rewire(Harness({"pads": pads, "chain": chain}))
        rig.wait(_PAUSE_US)
    return rig


def _no_laptop(data: str, now_ms: int) -> "Any":
    raise NotImplementedError


def listen(rig: Rig) -> "list[int]":
    """Diverts the pads that act from the modes to a list. Any but a plain tap is entered twice."""
    acted: list[int] = []

    def note(kind: int, pad: int, other: int) -> None:
        if kind == touches.UNCLEAR:
            acted.append(_UNCLEAR)
        elif kind in _TAP_KINDS:
            acted.extend([pad] if (kind, other) == (touches.TAP, touches.NO_PAD) else [pad, pad])

    switcher: Any = rig._app._switcher
    switcher.gesture = note
    switcher.touch = lambda pad, held: acted.extend([pad] * (1 + held))  # the first release's
    return acted


def count(rig: Rig, seed: int, taps: int) -> "dict[str, int]":
    """The board is new, and has had no calibration."""
    random = Random(seed)
    people, acted = People(rig.clock, rig.circuit, random), listen(rig)
    counts = {RIGHT: 0, REFUSED: 0, LOST: 0, WRONG: 0}
    for _ in range(taps):
        pad = random.below(PADS)
        acted.clear()
        rig.wait(people.tap(pad) - rig.clock.now_us + _PAUSE_US)
        played = [each for each in acted if each != _UNCLEAR]
        if played:
            counts[RIGHT if played == [pad] else WRONG] += 1
        else:
            counts[REFUSED if acted else LOST] += 1
    return counts


def _boot_the_first_release(rig: "Any", folder: str) -> None:
    for name in [name for name in sys.modules if name.startswith("pushboard")]:
        del sys.modules[name]
    sys.path.insert(0, folder)
    rig.circuit.power_cycle()
    rig._port = rig._new_port()
    rig._app = __import__("pushboard.app").app.App(rig._port)
    rig._app.glance = lambda: None
    rig._step()
    rig.wait(_PAUSE_US)


def main(overlay: str, supply: str, seed: str, taps: str, first_release: str = "") -> None:
    rig = new_rig(int(seed), overlay, supply)
    if first_release:
        _boot_the_first_release(rig, first_release)
    print(json.dumps(count(rig, int(seed), int(taps))))


if __name__ == "__main__":
    main(*sys.argv[1:])
