"""The bench's wiring diagram. Each wire is one straight line, from a pin on its left."""

from collections.abc import Iterator

from reportlab.graphics.shapes import Shape

from pushboard import wiring
from pushcad.bench.sheets import inputs
from pushcad.circuit import PICO_GPIO
from pushcad.weekend.paper import INK, WHITE, box, disc, line, words
from pushcad.weekend.soldering import ADDR_STRAPS

SIZE_MM = 220 + 150j

_RED, _ORANGE, _BLUE, _GREEN = "#d42a2a", "#d9730d", "#1673e6", "#12884f"
_PICO_EDGE = -70


def shapes() -> Iterator[Shape]:
    yield box(-88, 36 + 140j, "#e3f3e8", INK)
    yield words("Pico", -88 + 65j, 5)
    yield from _touch()
    yield from _lights()


def _touch() -> Iterator[Shape]:
    ((bus, address, _),) = wiring.TEST_BOARD_CHIPS
    sda, scl, irq = map(_gpio, wiring.BUS_PINS[bus])
    wires = {
        "3V3 or Vin": ("3V3, pin 36", _ORANGE),
        "GND": ("GND, pin 8", INK),
        "IRQ": (irq, _GREEN),
        "SDA": (sda, _BLUE),
        "SCL": (scl, _BLUE),
    }
    levels = {pin: 56j - 8j * row for row, pin in enumerate([*wires, "ADDR"])}
    yield box(20 + 39j, 70 + 58j, "#e6effc", INK)
    yield words(f"MPR121 breakout, at 0x{address:02X}", 20 + 64j, 4.5)
    for pin, (source, colour) in wires.items():
        yield from _from_pico(source, levels[pin], -15, colour)
    for pin, level in levels.items():
        yield words(pin, level - 13, 3.5, anchor="start")
    strap, addr = levels[ADDR_STRAPS[address]], levels["ADDR"]
    yield line(strap - 25, addr - 25, addr - 15, colour=_BLUE, width=0.6)
    yield disc(strap - 25, 2, _BLUE)
    yield words("Cut any link from ADDR to GND first.", addr - 40 - 9j, 3, _RED)
    for number, pad in enumerate(inputs()):
        level = 56j - 7j * number
        yield words(str(number), level + 51, 3.5)
        yield line(level + 55, level + 75, width=0.6)
        yield words(f"pad {pad}", level + 77, 3.5, anchor="start")


def _lights() -> Iterator[Shape]:
    supply, data, ground = -8j, -32j, -56j
    yield from _from_pico("VBUS, pin 40", supply, 65, _RED)
    yield from _from_pico(_gpio(wiring.LED_PIN), data, 65, _GREEN)
    yield from _from_pico("GND, pin 38", ground, 65, INK)
    for x, high, low in ((-58, data, ground), (-15, supply, ground), (50, supply, ground)):
        yield line(x + high, x + low, width=0.6)
        yield from (disc(x + level, 2, INK) for level in (high, low))
    for at, value in ((-58 - 44j, "5.1 kohm"), (27 + data, "330 ohm"), (50 - 44j, "100 nF")):
        yield box(at, 15 + 6j, WHITE, INK)
        yield words(value, at, 3)
    yield box(data - 15, 56 + 28j, "#f1f1f4", INK)
    for at, text in ((10j, "14"), (-24, "2"), (24, "3"), (-10j, "1, 4, 5, 7, 9, 10, 12 and 13")):
        yield words(text, data - 15 + at, 3.5)
    yield words("74AHCT125", data - 15, 4.5)
    yield box(85 + data, 40 + 58j, "#fff5dc", INK)
    for level, pin in ((supply, "5V"), (data, "DIN"), (ground, "GND")):
        yield words(pin, level + 67, 3.5, anchor="start")
    yield words("strip's start", data + 86 + 11j, 4.5)
    yield words("Wires join only at dots.", -66j, 3.5)


def _from_pico(pin: str, level: complex, to_x: float, colour: str) -> Iterator[Shape]:
    yield words(pin, level - 88, 3.5)
    yield line(level + _PICO_EDGE, level + to_x, colour=colour, width=0.6)


def _gpio(number: int) -> str:
    (pin,) = (pin for pin, gpio in PICO_GPIO.items() if gpio == number)
    return f"GP{number}, pin {pin}"
