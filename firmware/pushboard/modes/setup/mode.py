"""Sets out a position of Marble Push: a named layout, or any other, space by space."""

from pushboard.core.moves import NOT_NOW, IllegalMoveError
from pushboard.core.pads import KEYS, STRIP_LENGTH, key_pad, strip_light
from pushboard.core.sides import BLACK, LETTERS, SIDE_NAMES, WHITE, other
from pushboard.core.spaces import SPACES
from pushboard.games.marble.layouts import MORE_LAYOUTS
from pushboard.games.marble.notation import BEATEN, LAYOUTS, MARBLES, write_position
from pushboard.games.marble.rules import Game
from pushboard.modes.base import Mode
from pushboard.panel import colours, effects, looks
from pushboard.storage import saved_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pushboard.link.interface import Report
    from pushboard.modes.services import Services
    from pushboard.storage.store import Store

_USUAL = ("standard", "belgian-daisy", "german-daisy")
_LAYOUTS = tuple((name, LAYOUTS[name]) for name in _USUAL) + MORE_LAYOUTS
_DRAFT = "draft"  # the file with the last position that was made by hand
_COLOUR_KEYS = ("easy", "medium")  # each steps through a side's colours


class SetUp(Mode):
    """Nothing is changed until New is tapped, so leaving by any other way gives the game back.

    It opens on the game that New would replace, so that none is replaced unseen.
    """

    keys = ("new", "undo", "hint", "setup", "friend") + _COLOUR_KEYS

    def __init__(self, name: str, services: "Services") -> None:
        super().__init__(name, services)
        self._layout = -1  # the last one loaded, if it has a name
        self._cells = bytearray(SPACES)
        self._turn = BLACK
        self._by_hand = False  # whether a tap has changed the position since it was loaded
        self._wiped: tuple[str, bool] | None = None  # for Undo: a position, and its `_by_hand`
        self._draft = _stored_draft(services.store)  # for redo
        self._show(_saved_position(services.store))
        self._opened_on = self._position()
        self._has_recoloured = False

    def tap(self, pad: int) -> None:
        key = KEYS[pad - SPACES] if pad >= SPACES else None
        if key is None:
            self._cells[pad] = (self._cells[pad] + 1) % 3
            self._note_change()
        elif key in _COLOUR_KEYS:
            self._next_colour(BLACK + _COLOUR_KEYS.index(key))
        elif key == "friend":
            self._turn = other(self._turn)
            self._note_change()
        elif key == "setup":
            self._remember(self._by_hand)
            self._show(_LAYOUTS[(self._layout + 1) % len(_LAYOUTS)][1] + " b")
        elif key == "hint":
            self._remember(self._by_hand or self._wiped is None)
            self._cells[:] = bytes(SPACES)
            self._by_hand = False
        elif key == "undo":
            self._undo()
        elif key == "new":
            self._accept()
        else:
            raise IllegalMoveError("Tap New to play, or Game to leave", self._ways_out(), NOT_NOW)

    def hold(self, pad: int) -> None:
        if pad == key_pad("undo") and self._draft is not None:
            draft, self._draft = self._draft, None
            self._remember(self._by_hand)
            self._show(draft, True)
        else:
            self.tap(pad)

    def draw(self) -> None:
        scene = self.services.scene
        scene.looks[:SPACES] = self._cells
        for side in (BLACK, WHITE):
            scene.looks[key_pad(_COLOUR_KEYS[side - BLACK])] = looks.PIECE[side]
            glow = looks.TURN[side] if side == self._turn else looks.DARK
            effects.draw_strip(scene, side, min(self._taken(side), STRIP_LENGTH - 1), glow)
        scene.looks[key_pad("setup")] = looks.KEY_BUSY
        if self._wiped is not None:
            scene.looks[key_pad("undo")] = looks.KEY_READY
        if self._fault() is None:
            scene.looks[key_pad("new")] = looks.KEY_READY

    def fill_report(self, report: "Report") -> None:
        position = self._position()
        layout = _layout_of(position)
        name = "your position" if layout < 0 else _LAYOUTS[layout][0]
        title = name[0].upper() + name[1:].replace("-", " ")
        fault = self._fault()
        report["title"] = "Set-up"
        report["position"] = position
        report["spaces"] = position[:SPACES]
        report["taken"] = [self._taken(BLACK), self._taken(WHITE)]
        report["turn"] = LETTERS[self._turn]
        report["status"] = fault[0] if fault else f"{title}, {SIDE_NAMES[self._turn]} to move"
        report["prompt"] = "Tap a space to change it. New plays, and Game leaves."
        if self._wiped is not None:
            report["prompt"] += " Undo brings back the position before."
        elif self._draft is not None:
            report["prompt"] += " Hold Undo for the last position that you made."

    def _position(self) -> str:
        return write_position(self._cells, self._turn, 0)

    def _show(self, position: str, by_hand: bool = False) -> None:
        """It may have any number of marbles."""
        self._cells[:] = bytes([LETTERS.index(letter) for letter in position[:SPACES]])
        self._turn = LETTERS.index(position[SPACES + 1])
        self._layout = _layout_of(position)
        self._by_hand = by_hand

    def _note_change(self) -> None:
        self._by_hand = True
        self.services.store.put_file(_DRAFT, self._position().encode())
        if self._wiped is not None and not self._wiped[1]:
            self._wiped = None

    def _remember(self, is_worth_it: bool) -> None:
        if is_worth_it:
            self._wiped = (self._position(), self._by_hand)

    def _undo(self) -> None:
        if self._wiped is None:
            self.finished = True
            return
        if self._by_hand:
            self._draft = self._position()
        self._show(*self._wiped)
        self._wiped = None
        if self._by_hand:
            self._note_change()

    def _ways_out(self) -> "tuple[int, ...]":
        return key_pad("new"), key_pad("game")

    def _next_colour(self, side: int) -> None:
        choices = colours.CHOICES[side]
        at = choices.index(self.services.chosen_colours()[side - BLACK])
        self.services.choose_colour(side, choices[(at + 1) % len(choices)])
        self._has_recoloured = True

    def _marbles(self, side: int) -> "tuple[int, ...]":
        return tuple(space for space in range(SPACES) if self._cells[space] == side)

    def _taken(self, side: int) -> int:
        return max(0, MARBLES - len(self._marbles(other(side))))

    def _fault(self) -> "tuple[str, tuple[int, ...]] | None":
        """Why no game could start from here, and the lights to blame."""
        for side in (BLACK, WHITE):
            marbles = self._marbles(side)
            if not BEATEN < len(marbles) <= MARBLES:
                strip = tuple(strip_light(side, place) for place in range(STRIP_LENGTH))
                needs = f"{SIDE_NAMES[side]} needs {BEATEN + 1} to {MARBLES} marbles"
                return f"{needs}, and has {len(marbles)}", marbles or strip
        return None

    def _accept(self) -> None:
        if self._has_recoloured and self._position() == self._opened_on:
            self.finished = True  # New is green, so it is taken for "OK"
            return
        fault = self._fault()
        if fault is not None:
            raise IllegalMoveError(*fault)
        self.new_position = self._position()
        self.finished = True


def _saved_position(store: "Store") -> str:
    """That of the game of Marble Push, whichever game was on the board."""
    try:
        saved = saved_game.decode(store.get("marble") or b"")
        game = Game(saved.start)
    except ValueError:
        return _LAYOUTS[0][1] + " b"
    game.replay(saved.moves[: saved.played])
    return game.text()


def _stored_draft(store: "Store") -> str | None:
    draft = store.get_file(_DRAFT) or b""
    is_sound = not draft[:SPACES].strip(b".bw") and draft[SPACES:] in (b" b 0", b" w 0")
    return draft.decode() if is_sound else None


def _layout_of(position: str) -> int:
    """Its place in _LAYOUTS, or -1."""
    for place, (_, cells) in enumerate(_LAYOUTS):
        if position.startswith(cells):
            return place
    return -1
