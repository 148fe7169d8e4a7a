"""The parts of the board that last from one mode to the next, and that any mode may use."""

from pushboard import wiring
from pushboard.core.rng import Random
from pushboard.core.sides import BLACK, WHITE
from pushboard.core.spaces import SPACES
from pushboard.drivers.leds import LedChain
from pushboard.drivers.piezo import Piezo
from pushboard.drivers.rescue import Rescue
from pushboard.drivers.sensitivity import Sensitivity
from pushboard.drivers.touch import TouchChips
from pushboard.games.workspace import Workspace
from pushboard.link.frames import IDS
from pushboard.link.laptop import Laptop
from pushboard.panel import colours
from pushboard.panel.looks import PIECE, SELECTED
from pushboard.panel.scene import Scene
from pushboard.panel.touches import Touches
from pushboard.storage import hardware
from pushboard.storage.library import Library
from pushboard.storage.settings import Settings
from pushboard.storage.store import Store
from pushboard.wiring import harness

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pushboard.ports.interface import Port


class Services:
    def __init__(self, port: "Port", games: "tuple[str, ...]") -> None:
        port.send_lights(bytearray(wiring.BLANK_BYTES))
        self.games = games
        self.workspace = Workspace()
        self.store = Store(port.files)
        self.settings = Settings(self.store)
        self.harness = harness.load(self.store)
        self.leds = LedChain(port.send_lights, self.harness)
        sensitivity = Sensitivity(hardware.load_calibration(self.store, harness.INPUTS))
        self.chips = TouchChips(port.buses, self.harness, sensitivity)
        self.touches = Touches(self.chips.threshold)
        self.touches.has_tape_pads = self.harness.has_tape_pads()
        self.scene = Scene()
        self.scene.colours = colours.mixture(*self.chosen_colours())
        self.piezo = Piezo(port.tone)
        self.random = Random(port.seed())
        self.library = Library(self.store, self.random)
        self.laptop = Laptop(self.random.below(IDS))
        self._recognise_test_board()
        self.rescue = Rescue(self.chips, self._shows_piece)

    def chosen_colours(self) -> "list[str]":
        """The names of Black's colour and White's."""
        fields, choices = colours.SIDE_FIELDS, colours.CHOICES
        return [self.settings.get(fields[at], choices[at], choices[at][0]) for at in (BLACK, WHITE)]

    def choose_colour(self, side: int, name: str) -> None:
        self.settings.set(colours.SIDE_FIELDS[side], name)
        self.scene.colours = colours.mixture(*self.chosen_colours())
        self.scene.changed = True

    def rewire(self, wires: harness.Harness) -> None:
        """Keeps this wiring and follows it. Its pins count from the next start."""
        self.harness = wires
        hardware.save_wiring(self.store, wires.fields)
        self.connect()

    def connect(self) -> None:
        """Makes the touch chips and the LED chain follow the harness."""
        self.touches.forget()
        self.touches.has_tape_pads = self.harness.has_tape_pads()
        self.leds.blank()
        self.scene.changed = True
        self.chips.arrange(self.harness.pads)
        self.leds.arrange(self.harness.chain, self.harness.colour_order)
        self._recognise_test_board()

    def _shows_piece(self, pad: int) -> bool:
        return pad < SPACES and self.scene.looks[pad] in PIECE[1:] + SELECTED[1:]

    def _recognise_test_board(self) -> None:
        only_its_chip = self.chips.answering() == harness.slots_of(wiring.TEST_BOARD_CHIPS)
        if only_its_chip and self.harness.kind == harness.REFERENCE:
            chips, chain = wiring.TEST_BOARD_CHIPS, wiring.TEST_BOARD_CHAIN
            self.harness.follow_table(harness.TEST_BOARD, chips, chain)
            self.connect()
