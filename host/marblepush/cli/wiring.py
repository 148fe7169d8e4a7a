"""`marblepush wiring`: shows and sets what differs on a hand-wired board."""

import re
from typing import Annotated, cast

import typer

from marblepush.common.errors import UserError
from pushboard.link.interface import Received, WiringReply
from pushboard.wiring.checks import MAX_LED_MA, MIN_LED_MA

_BOARDS = {
    "reference": "as on the circuit board",
    "learned": "learned by touch, or from a preset",
    "test": "as on the seven-space test board",
}
_PIN = r"(?:GP|GPIO)?([0-9]{1,3})"


def wiring(
    device: Annotated[
        str | None,
        typer.Option(metavar="PORT", help="The serial port. By default, it is found on USB."),
    ] = None,
    pi: Annotated[bool, typer.Option("--pi", help="The board that `pi` runs here.")] = False,
    preset: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A board that is built as its guide says: weekend."),
    ] = None,
    led_pin: Annotated[str | None, typer.Option(metavar="GP", help="The LEDs' data pin.")] = None,
    piezo_pin: Annotated[str | None, typer.Option(metavar="GP", help="The piezo's pin.")] = None,
    bus: Annotated[
        list[str] | None, typer.Option(metavar="SDA,SCL,IRQ", help="A bus's pins; once or twice.")
    ] = None,
    colour_order: Annotated[
        str | None, typer.Option(metavar="ORDER", help="Such as GRB, RGB or GRBW.")
    ] = None,
    led_ma: Annotated[
        int | None,
        typer.Option(
            min=MIN_LED_MA, max=MAX_LED_MA, metavar="MA", help="What one colour of one LED draws."
        ),
    ] = None,
    reset: Annotated[
        bool, typer.Option("--reset", help="First forget all that was set or learned.")
    ] = False,
) -> None:
    """Show or set a hand-wired board's pins and kind of LED.

    A board with no preset learns by touch which pad and light is where: see docs/hand-wired.md.
    """
    bus_pins = [_bus_pins(text) for text in bus] if bus else None
    pins = _given(
        led_pin=_pin(led_pin, "--led-pin"),
        piezo_pin=_pin(piezo_pin, "--piezo-pin"),
        bus_pins=bus_pins,
    )
    if pi and (pins or device):
        raise typer.BadParameter("a Pi has no port, and its buses are options of `marblepush pi`.")
    order = None if colour_order is None else colour_order.strip().upper()[:8]
    body = _preset(preset) | pins | _given(colour_order=order, led_ma=led_ma, reset=reset or None)

    shown = _on_pi(body) if pi else _on_pico(device, body)
    print(f"Pads and lights: {_BOARDS.get(shown['board'], 'unknown')}")
    print(f"LEDs: {shown['leds']}, {shown['colour_order']}, {shown['led_ma']} mA a colour")
    if not pi:
        print(f"LED data: GP{shown['led_pin']}\nPiezo: GP{shown['piezo_pin']}")
        for number, (sda, scl, irq) in enumerate(shown["bus_pins"]):
            print(f"Bus {number}: SDA GP{sda}, SCL GP{scl}, IRQ GP{irq}")
    if pi and body:
        print("This counts from the next start of `marblepush pi`.")
    elif pins or reset:
        print("Switch the board off and on, for it to use these pins.")


def _given(**options: object) -> Received:
    return {name: value for name, value in options.items() if value is not None}


def _preset(name: str | None) -> dict[str, object]:
    from marblepush.common import weekend

    if name is None:
        return {}
    if name.strip().lower() != "weekend":
        raise typer.BadParameter("the only preset is weekend.", param_hint="--preset")
    return weekend.settings()


def _pin(text: str | None, option: str) -> int | None:
    if text is None:
        return None
    found = re.fullmatch(_PIN, text.strip().upper())
    if found is None:
        raise typer.BadParameter("give a pin, such as 2 or GP2.", param_hint=option)
    return int(found[1])


def _bus_pins(text: str) -> list[int]:
    found = re.fullmatch(r"[, ]+".join([_PIN] * 3), text.strip().upper())
    if found is None:
        raise typer.BadParameter("give three pins, such as 4,5,8.", param_hint="--bus")
    return [int(pin) for pin in found.groups()]


def _on_pico(device: str | None, body: Received) -> WiringReply:
    from marblepush.laptop.connection import connect
    from pushboard.link.messages import WIRING

    with connect(device) as connection:
        return cast(WiringReply, connection.request(WIRING, body))


def _on_pi(body: Received) -> WiringReply:
    from marblepush.pi import saves_folder
    from pushboard.link import wiring_request
    from pushboard.ports.blinka import open_saves
    from pushboard.storage.hardware import save_wiring
    from pushboard.storage.store import Store
    from pushboard.wiring import harness

    store = Store(open_saves(saves_folder()))
    try:
        wires = wiring_request.changed(harness.load(store), body)
    except ValueError as error:
        raise UserError(str(error)) from None
    if body:
        save_wiring(store, wires.fields)
    while store.queue:
        store.save_next()
    if store.failing:
        raise UserError(f"{saves_folder()} cannot be written to")
    return wiring_request.describe(wires)
