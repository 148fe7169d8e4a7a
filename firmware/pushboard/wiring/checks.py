"""Refuses a wiring that no board could work with. A board with none stored never loads this."""

from pushboard.wiring import UNUSED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

MIN_LED_MA = 5
MAX_LED_MA = 60


def check_leds(order: object, led_ma: object) -> None:
    if not isinstance(order, str) or "".join(sorted(order)) not in ("BGR", "BGRW"):
        raise ValueError("colour_order must be R, G, B and perhaps W in some order, as GRB")
    if type(led_ma) is not int or not MIN_LED_MA <= led_ma <= MAX_LED_MA:
        raise ValueError(f"led_ma must be a whole number from {MIN_LED_MA} to {MAX_LED_MA}")


def check_pins(led_pin: int, piezo_pin: int, buses: "Sequence[Sequence[int]]") -> None:
    if not (_is_list(buses, (1, 2)) and all(_is_list(bus, (3,)) for bus in buses)):
        raise ValueError("bus_pins must give SDA, SCL and IRQ for one bus or two")
    pins = [led_pin, piezo_pin] + [pin for bus in buses for pin in bus]
    for pin in pins:
        if type(pin) is not int or not (0 <= pin <= 22 or 26 <= pin <= 28):
            raise ValueError(f"a pin must be from 0 to 22 or from 26 to 28, not {pin}")
        if pins.count(pin) > 1:
            raise ValueError(f"GP{pin} would be used twice")
    for sda, scl, _ in buses:
        # Going up the pins, the roles repeat: SDA and SCL of I2C0, then of I2C1.
        if sda % 2 or scl % 4 != sda % 4 + 1:
            raise ValueError(f"GP{sda} and GP{scl} are not SDA and SCL of one I2C controller")
    if len({bus[0] % 4 for bus in buses}) < len(buses):
        raise ValueError("the two buses must be on different I2C controllers")


def check_table(table: bytearray, kinds: int, needed: int, max_length: int) -> None:
    """Holds numbers below `kinds`, none twice, and among them all those below `needed`."""
    seen = bytearray(kinds)
    for number in table:
        if number != UNUSED:
            if number >= kinds or seen[number]:
                raise ValueError("a table has a wrong entry")
            seen[number] = True
    if len(table) > max_length or not all(seen[:needed]):
        raise ValueError("a table is too long, or lacks an entry")


def _is_list(value: object, lengths: "tuple[int, ...]") -> bool:
    return isinstance(value, (list, tuple)) and len(value) in lengths
