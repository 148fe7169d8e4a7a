"""A simulated board to tap, wait for and look at."""

import operator
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Self, Unpack, cast

from marblepush.common.controls import read_control
from marblepush.common.text import quoted
from marblepush.laptop.host import Host
from marblepush.laptop.virtual_searcher import FunctionSearcher
from marblepush.rules import Position
from marblepush.sim import arguments
from marblepush.sim.arguments import Place
from marblepush.sim.chips.hands import OVERLAYS, SLEEVE_MM, SUPPLIES, TOWARDS_BLACK
from marblepush.sim.errors import SimulatorError
from marblepush.sim.host_end import Peer
from marblepush.sim.interface import CircuitOptions, Shown
from marblepush.sim.simulation import FilePath, Simulation
from marblepush.sim.terminal import Terminal
from pushboard import wiring
from pushboard.core.pads import LIGHTS, light_name
from pushboard.core.sides import LETTERS
from pushboard.games import game_names
from pushboard.modes.play.menu import AUTO_SPACE, RESIGN_SPACES, STEP_SPACES

_LIGHT_NAMES = tuple(light_name(light) for light in range(LIGHTS))
_SAVED_S = 0.8  # for the settings and the game to reach the flash


class Board:
    """The real firmware on simulated chips, just switched on. Time passes only inside its methods.

    A pad is a space (`"C3"`) or a key (`"undo"`), in either case. Bad input raises SimulatorError,
    and the board plays on. A crash raises FirmwareError, and closes the board. Use a board from
    one thread at a time.
    """

    def __init__(
        self,
        runtime: str | None = None,
        seed: int = 0,
        storage: FilePath | None = None,
        *,
        games: Iterable[FilePath] = (),
        **circuit: Unpack[CircuitOptions],
    ) -> None:
        """`runtime` is "cpython", "micropython", or None for MicroPython where it works.

        `storage` is the file that holds the flash. `games` are the files of the games to add.
        Other options are private, and go to `Circuit`.
        """
        if unknown := circuit.keys() - CircuitOptions.__optional_keys__:
            raise TypeError(f"Board() got an unexpected keyword argument {min(unknown)!r}")
        games = [games] if isinstance(games, str | os.PathLike) else games
        self._sim = Simulation(runtime, operator.index(seed), storage, games, circuit)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the simulation, and its process if it has one."""
        self._sim.close()

    @property
    def closed(self) -> bool:
        return self._sim.closed

    # Playing

    def tap(self, pad: str) -> None:
        """Touches a pad for 0.1 s, and waits as long again."""
        self._sim.rig.tap(arguments.pad(pad))

    def hold(self, pad: str) -> None:
        """Touches a pad for 1.2 s, and waits for 0.1 s."""
        self._sim.rig.hold(arguments.pad(pad))

    def press(self, pad: str) -> None:
        """Puts a finger on a pad. No time passes."""
        self._sim.circuit.press(arguments.pad(pad))

    def release(self, pad: str) -> None:
        """Lifts the finger. No time passes."""
        self._sim.circuit.release(arguments.pad(pad))

    def move(self, text: str) -> None:
        """Waits for the computer if it is thinking, and then taps in a move such as `"a1b2"`."""
        self._sim.rig.move(arguments.text("move", text))

    def wait(self, seconds: float) -> None:
        """Lets virtual time pass, and finishes the firmware's step if one is then under way."""
        self._sim.rig.wait(arguments.wait_us(seconds))

    def settle(self) -> None:
        """Waits until the board waits for a person."""
        self._sim.rig.settle()

    def position(self, text: str) -> None:
        """Starts the current game from a position or a named layout, and waits for 0.2 s."""
        mode = self.show()["mode"]
        self._sim.rig.position(arguments.position(text, mode if mode in game_names() else None))

    def choose_step(self, step: int | str) -> None:
        """Chooses the computer's step, or `"auto"`, in the menu that a hold on Friend opens."""
        top = self.show()["top_step"]
        if top is None:
            raise SimulatorError("a step can be chosen only in a game")
        spaces = {str(number): space for number, space in enumerate(STEP_SPACES[:top], 1)}
        space = (spaces | {"auto": AUTO_SPACE}).get(str(step))
        if space is None:
            raise SimulatorError(f"the step must be 1 to {top} or auto, not {quoted(str(step))}")
        if (shown := self.show())["far"] or shown["offer"]:
            raise SimulatorError("a step cannot be chosen with a far player, or a draw on offer")
        self._open_menu()
        self._sim.rig.tap(space)
        self.tap("game")
        self.wait(_SAVED_S)

    def set_clock(self, control: str) -> None:
        """For the game that is about to begin: `"5+3"`, in minutes and seconds, or `"off"`."""
        try:
            pair = read_control(control)
        except ValueError as error:
            raise SimulatorError(str(error)) from None
        if self.show()["locked"]:
            raise SimulatorError("the server sets the clock of an online game")
        self._sim.rig.choose_control(pair and list(pair))

    def resign(self) -> None:
        """Waits for the computer if it is thinking, and then the person to move resigns."""
        if self.show()["thinking"]:
            self.settle()
        shown = self.show()
        if shown["top_step"] is None or shown["ended_by"] or shown["turn"] is None:
            raise SimulatorError("only a game that is not over can be resigned")
        self._open_menu()
        for _ in range(2):
            if self.show()["menu"]:
                self._sim.rig.tap(RESIGN_SPACES[LETTERS.index(shown["turn"])])

    def _open_menu(self) -> None:
        for _ in range(2):  # the first hold may only wake the board
            if not self.show()["menu"]:
                self.hold("friend")
        if not self.show()["menu"]:
            raise SimulatorError("the board does not take a hold on Friend")

    def power_cycle(self) -> None:
        """Cuts the power without warning, and boots. Fingers and lasting faults stay."""
        self._sim.rig.power_cycle()

    # Real hands. A place is a pad, one with millimetres added (`"C3+4-2"`), or `(x, y)` from E5.

    def touch(
        self,
        place: Place,
        *,
        seconds: float = 0.1,
        size: str = "flat",
        lean: float | None = None,
        bearing: float = TOWARDS_BLACK,
    ) -> None:
        """A finger comes down, stays for `seconds` and lifts. Then 0.1 s passes."""
        finger = arguments.finger(size, lean, bearing)
        self._sim.rig.touch(arguments.place(place), arguments.motion_us(seconds), *finger)

    def swipe(
        self,
        start: Place,
        end: Place,
        *,
        seconds: float = 0.3,
        size: str = "flat",
        lean: float | None = None,
        bearing: float = TOWARDS_BLACK,
    ) -> None:
        """As `touch`, but the finger slides from one place to the other in `seconds`."""
        finger = arguments.finger(size, lean, bearing)
        self._sim.rig.swipe(
            arguments.place(start), arguments.place(end), arguments.motion_us(seconds), *finger
        )

    def finger(
        self,
        place: Place,
        *,
        height: float = 0,
        size: str = "flat",
        lean: float | None = None,
        bearing: float = TOWARDS_BLACK,
        name: str = "finger",
    ) -> None:
        """Puts the finger of this name here, `height` mm up, until `lift`. No time passes."""
        self._rest(
            name, "finger", height, arguments.place(place), *arguments.finger(size, lean, bearing)
        )

    def palm(self, place: Place, *, height: float = 0, name: str = "palm") -> None:
        self._rest(name, "palm", height, arguments.place(place))

    def forearm(
        self, elbow: Place, wrist: Place, *, height: float = 0, name: str = "forearm"
    ) -> None:
        self._rest(name, "arm", height, arguments.place(elbow), arguments.place(wrist))

    def sleeve(self, elbow: Place, wrist: Place, *, name: str = "sleeve") -> None:
        """A forearm with cloth under it."""
        self.forearm(elbow, wrist, height=SLEEVE_MM, name=name)

    def lift(self, *, name: str | None = None) -> None:
        """Takes away the part of this name, or else all that touches the board. No time passes."""
        if name is None:
            self._sim.circuit.lift_all()
        else:
            self._sim.circuit.put(arguments.text("name", name), {})

    def set_overlay(self, overlay: str, supply: str = SUPPLIES[0]) -> None:
        """Chooses the field solve for hands that come down from now on."""
        names = (
            arguments.one_of("overlay", overlay, OVERLAYS),
            arguments.one_of("supply", supply, SUPPLIES),
        )
        self._sim.circuit.set_overlay(*names)

    def _rest(self, name: str, shape: str, height: float, *where: object) -> None:
        self._sim.rig.rest(arguments.text("name", name), shape, arguments.height(height), *where)

    # The cable. No time passes.

    def plug(self, host: Peer | None = None) -> None:
        """Plugs in a laptop: by default one that thinks for 2 s of virtual time.

        Any other `host` stays the caller's to close. If it is already plugged in, nothing happens.
        """
        if self._sim.host_end.terminal is not None:
            self._sim.host_end.terminal.plugged = True
        elif self._sim.host_end.connect(host):
            self._sim.cable.plug(True)

    def plug_engine(self, engine: Callable[[Position], str]) -> None:
        """Plugs in a laptop whose Expert is this function. An error in it closes the board."""
        if not callable(engine):
            raise TypeError("an engine is a function that takes a Position and returns a move")
        self.plug(Host(FunctionSearcher(engine)))

    def plug_raw(self) -> None:
        """Plugs in a cable whose other end is `send` and `receive`."""
        self._sim.host_end.disconnect()
        self._sim.cable.plug(False)

    def unplug(self) -> None:
        """Pulls the cable. The board has a supply of its own."""
        if self._sim.host_end.terminal is not None:
            self._sim.host_end.terminal.plugged = False
        else:
            self._sim.host_end.disconnect()
            self._sim.cable.unplug()

    def offer_serial(self) -> str:
        """Ends the cable in a serial device, and returns its path. Time is real from now on."""
        if self._sim.host_end.terminal is None:
            self._sim.host_end.terminal = Terminal(self._sim.now_us // 1000)
            self._sim.cable.plug(True)
        return self._sim.host_end.terminal.path

    def send(self, data: bytes) -> None:
        """Sends bytes to the board, if a cable is plugged in."""
        self._sim.cable.send(arguments.hex_text(data))

    def receive(self) -> bytes:
        """What the board has sent. Once 4,096 bytes lie unread, the line takes no more."""
        return bytes.fromhex(self._sim.cable.receive())

    # Looking

    def show(self) -> Shown:
        """What the firmware reports, and `lights`: each LED's `[r, g, b]` by name."""
        fields = self._sim.rig.show()
        lights = {name: fields["lights"][name] for name in _LIGHT_NAMES}
        report = _sorted_by_name(
            {name: value for name, value in fields.items() if name != "lights"}
        )
        return cast(Shown, {**report, "lights": lights})

    @property
    def runtime(self) -> str:
        return self._sim.runtime.value

    @property
    def seconds(self) -> float:
        """Virtual time since the board was first switched on."""
        return self._sim.now_us / 1_000_000

    @property
    def current_ma(self) -> float:
        """What the board draws with the lights as they are."""
        return float(self._sim.rig.current_ma())

    @property
    def peak_current_ma(self) -> float:
        """The most that any frame has drawn."""
        return float(self._sim.rig.peak_current_ma())

    @property
    def heap_bytes(self) -> int:
        """MicroPython's heap in use, chip models included. It shows growth, not a Pico's share."""
        return self._sim.rig.heap_bytes()

    def tones(self) -> list[tuple[float, int]]:
        """The piezo's changes since the last call or power-on: `(seconds, hertz)`; 0 is silence."""
        return [(at_us / 1_000_000, hertz) for at_us, hertz in self._sim.rig.tones()]

    # The flash. No time passes. Files are those in the firmware's folder of saves.

    @property
    def flash_erases(self) -> int:
        return self._sim.rig.flash_counts()[0]

    @property
    def flash_writes(self) -> int:
        """Erases and programs."""
        return self._sim.rig.flash_counts()[1]

    def cut_power_at(self, write: int) -> None:
        """At the next `power_cycle`, this write from now (0 is the next) is torn, and the last."""
        if write < 0:
            raise SimulatorError(f"a write is counted from 0, not {write}")
        self._sim.rig.cut_power_at(operator.index(write))

    def files(self) -> list[str]:
        return self._sim.rig.files()

    def read_file(self, name: str) -> bytes:
        return bytes.fromhex(self._sim.rig.read_file(arguments.text("name", name)))

    def write_file(self, name: str, data: bytes) -> None:
        self._sim.rig.write_file(arguments.text("name", name), arguments.hex_text(data))

    def damage_file(self, name: str) -> None:
        """Inverts the byte in the middle of a file."""
        data = bytearray(self.read_file(name) or b"\0")
        data[len(data) // 2] ^= 0xFF
        self.write_file(name, bytes(data))

    def fill_disk(self) -> None:
        """Leaves no room for a new file, until `free_disk`."""
        self._sim.rig.fill_disk()

    def free_disk(self) -> None:
        self._sim.rig.free_disk()

    # Faults. No time passes. A chip or a bus is named by any pad on it.

    def weaken(self, pad: str, percent: float) -> None:
        """Scales a pad's signal: 100 is a flat finger, 33 a small fingertip, 0 a broken trace."""
        self._sim.circuit.weaken(arguments.pad(pad), arguments.percent(percent))

    def set_coupling(self, percent: float) -> None:
        """Scales every pad's signal, as a thick overlay or a power bank does."""
        self._sim.circuit.set_coupling(arguments.percent(percent))

    def set_noise(self, counts: float) -> None:
        """Adds noise of this size to every reading. A flat finger is about 50 counts."""
        self._sim.circuit.set_noise(arguments.counts(counts))

    def set_light_noise(self, counts: float) -> None:
        """Has each LED add noise to its own pad, of this size at full white."""
        self._sim.circuit.set_light_noise(arguments.counts(counts))

    def short(self, pad: str) -> None:
        """Bridges a pad to ground, which its chip finds when it next starts."""
        self._sim.circuit.short(arguments.pad(pad))

    def kill_led(self, pad: str) -> None:
        """Puts out a pad's LED, and with it the rest of the chain."""
        self._sim.circuit.kill_led(arguments.pad(pad))

    def cut_interrupt(self, pad: str) -> None:
        """Breaks a chip's interrupt line."""
        self._sim.circuit.cut_interrupt(arguments.chip(pad))

    def stick(self, pad: str) -> None:
        """Makes a pad read as touched, as a spill does, until `unstick`."""
        self._sim.circuit.stick(arguments.pad(pad), True)

    def unstick(self, pad: str) -> None:
        self._sim.circuit.stick(arguments.pad(pad), False)

    def kill_chip(self, pad: str) -> None:
        """Makes a chip stop answering, until `revive_chip`."""
        self._sim.circuit.kill_chip(arguments.chip(pad), True)

    def revive_chip(self, pad: str) -> None:
        self._sim.circuit.kill_chip(arguments.chip(pad), False)

    def reset_chip(self, pad: str) -> None:
        """Makes a chip forget its settings, as a dip in its supply does."""
        self._sim.circuit.reset_chip(arguments.chip(pad))

    def overload_chip(self, pad: str) -> None:
        """Trips a chip's over-current flag, which stops it."""
        self._sim.circuit.overload_chip(arguments.chip(pad))

    def jam_bus(self, pad: str) -> None:
        """Holds a bus's data line low, until the firmware clocks it free."""
        bus, _, _ = wiring.TOUCH_CHIPS[arguments.chip(pad)]
        self._sim.circuit.jam_bus(bus)


def withdraw_hands(board: Board) -> None:
    """Lifts everything, and has the firmware ignore what it has felt. No time passes.

    No real hand can do this. It is for a touch on the page that turns out to be a scroll.
    """
    board._sim.rig.withdraw()


def _sorted_by_name(fields: Mapping[str, object]) -> Mapping[str, object]:
    """MicroPython orders a dictionary differently, and both runtimes must print the same."""
    return {
        name: _sorted_by_name(value) if isinstance(value, dict) else value
        for name, value in sorted(fields.items())
    }
