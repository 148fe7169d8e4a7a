"""How this very board is wired: as `wiring` says, unless it has been taught or told otherwise.

A chip has one of eight *slots*: four addresses on each of two buses. An *input* is numbered
across all of them, as `slot * 12` plus its number on the chip.
"""

from pushboard import wiring
from pushboard.core.pads import LIGHTS, PADS, light_name
from pushboard.core.spaces import SPACES
from pushboard.storage.hardware import from_hex, load_wiring
from pushboard.wiring import UNUSED as UNUSED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pushboard.storage.store import Json, Store

SETTINGS = ("led_pin", "piezo_pin", "bus_pins", "colour_order", "led_ma")

REFERENCE, LEARNED, TEST_BOARD = "reference", "learned", "test"

CHIP_INPUTS = 12
SLOTS = 8
INPUTS = SLOTS * CHIP_INPUTS

_FIRST_ADDRESS = 0x5A
_REFERENCE_LED_MA = 12


class Harness:
    """`fields` are the stored ones. Raises ValueError for any that a board could not work with."""

    def __init__(self, fields: "Json") -> None:
        self.fields = fields
        self.led_pin: int = fields.get("led_pin", wiring.LED_PIN)
        self.piezo_pin: int = fields.get("piezo_pin", wiring.PIEZO_PIN)
        self.bus_pins: Sequence[Sequence[int]] = fields.get("bus_pins", wiring.BUS_PINS)
        self.colour_order: str = fields.get("colour_order", wiring.COLOUR_ORDER)
        self.led_ma: int = fields.get("led_ma", _REFERENCE_LED_MA)
        if fields:
            from pushboard.wiring import checks as checks

            checks.check_leds(self.colour_order, self.led_ma)
            checks.check_pins(self.led_pin, self.piezo_pin, self.bus_pins)

        if "pads" in fields:
            self.kind = LEARNED
            self.pads, self.chain = from_hex(fields["pads"]), from_hex(fields.get("chain"))
            checks.check_table(self.pads, PADS, PADS, INPUTS)
            checks.check_table(self.chain, LIGHTS, SPACES, wiring.MAX_CHAIN)
            self.pads += bytes([UNUSED] * (INPUTS - len(self.pads)))
            used = [at for at in range(INPUTS) if self.pads[at] != UNUSED]
            self.slots = sorted({at // CHIP_INPUTS for at in used})
        else:
            self.follow_table(REFERENCE, wiring.TOUCH_CHIPS, wiring.CHAIN)

        # Each LED beyond the reference board's takes its idle 1 mA out of the colours' share.
        colour_ma = wiring.MAX_FRAME_SUM * _REFERENCE_LED_MA // 255
        self.max_frame_sum = (colour_ma - max(0, len(self.chain) - LIGHTS)) * 255 // self.led_ma

    def follow_table(self, kind: str, chips: "Sequence[tuple[int, int, str]]", chain: str) -> None:
        self.kind = kind
        self.slots = slots_of(chips)
        self.pads = bytearray([UNUSED] * INPUTS)  # by input
        lights = {light_name(light): light for light in range(LIGHTS)}
        for slot, (_, _, names) in zip(self.slots, chips):
            for number, name in enumerate(names.split()):
                self.pads[slot * CHIP_INPUTS + number] = lights[name]
        self.chain = bytearray(lights[name] for name in chain.split())

    def has_tape_pads(self) -> bool:
        """Only a board that is wired by hand needs a table of its own."""
        return self.kind == LEARNED

    def led_of(self, light: int) -> int:
        """Its place in the chain, or -1 if the board has no such light."""
        return bytes(self.chain).find(bytes((light,)))


def load(store: "Store") -> Harness:
    """The reference board's, if nothing usable is stored."""
    try:
        return Harness(load_wiring(store))
    except ValueError:
        return Harness({})


def slots_of(chips: "Sequence[tuple[int, int, str]]") -> "list[int]":
    return [4 * bus + address - _FIRST_ADDRESS for bus, address, _ in chips]


def bus_and_address(slot: int) -> "tuple[int, int]":
    return slot // 4, _FIRST_ADDRESS + slot % 4
