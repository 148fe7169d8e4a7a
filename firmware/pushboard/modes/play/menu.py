"""What a hold on Friend lays over a match: the steps, the clock, resigning, draws and a rematch."""

from pushboard.core.moves import NOT_NOW, IllegalMoveError
from pushboard.core.opponents import FRIEND, OPPONENTS
from pushboard.core.pads import key_pad
from pushboard.core.sides import BLACK, SIDE_NAMES, WHITE, other
from pushboard.core.spaces import SPACES
from pushboard.modes.play import offers, signals
from pushboard.modes.play.ladder import Ladder
from pushboard.panel import looks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pushboard.link.interface import Report
    from pushboard.modes.play.interface import Playing

STEP_SPACES = bytes(range(18, 26)) + bytes(range(35, 43))  # rows D and F
AUTO_SPACE = 30  # E5
CLOCK_SPACES = bytes(range(5, 11))  # row B
CONTROLS = (None, (180, 2), (300, 3), (600, 5), (900, 10), (1800, 20))
# By side: the left corner, the middle and the right corner of that player's edge.
RESIGN_SPACES = (-1, 0, 60)
MIDDLE_SPACES = (-1, 2, 58)
DRAW_SPACES = (-1, 4, 56)
_MINUTES_MS = 1024

RESIGN_LOOK = looks.new_look((150, 10, 0))
DRAW_LOOK = looks.new_look((70, 70, 70))
REMATCH_LOOK = looks.new_look((110, 30, 150), (12, 3, 18), looks.BREATH)
CLOCK_LOOK = looks.new_look((0, 16, 24))
CHOSEN_CLOCK = looks.new_look((20, 140, 200))


class Menu:
    """It shows only what can be done now."""

    def __init__(self, play: "Playing") -> None:
        self._play = play
        self._match = play.match
        self._ladder = Ladder(play.match.description, play.services.settings)
        self._resigning = -1  # the space that has had the first of its two taps
        self._has_chosen_step = False

    def tap(self, pad: int) -> None:
        play, match = self._play, self._play.match
        is_second, self._resigning = pad == self._resigning, -1
        if pad in (key_pad("undo"), key_pad("game"), key_pad(FRIEND)):
            play.close_menu()
        elif pad not in self._choices():
            raise IllegalMoveError("Tap a lit space, or Game to leave", (), NOT_NOW)
        elif pad in RESIGN_SPACES and not is_second:
            self._resigning = pad
        elif pad in RESIGN_SPACES:
            offers.resign(play, self._side_at(RESIGN_SPACES.index(pad)))
            play.close_menu()
        elif pad in DRAW_SPACES:
            offers.draw(play, self._side_at(DRAW_SPACES.index(pad)))
            if match.far is not None:  # a friend at the table answers in this menu
                play.close_menu()
        elif pad in MIDDLE_SPACES and match.is_over():
            offers.rematch(play)
        elif pad in MIDDLE_SPACES:
            offers.decline(play, self._side_at(MIDDLE_SPACES.index(pad)))
            play.close_menu()
        else:
            self._choose(pad)
        play.saver.save()

    def draw(self) -> None:
        scene, match = self._play.services.scene, self._match
        for space, look in self._choices().items():
            scene.looks[space] = look
        for key in ("new", "hint", "coach") + (signals.LOCKED_KEYS if match.is_locked() else ()):
            scene.looks[key_pad(key)] = looks.DARK
        scene.looks[key_pad("game")] = looks.WAY_OUT
        scene.looks[key_pad(FRIEND)] = looks.KEY_AWAY if match.is_waiting() else looks.KEY
        if step := self._step():
            scene.looks[key_pad(match.description.key_of(step))] = looks.KEY_ON
        if match.score and not self._has_chosen_step:
            signals.draw_score(scene, match)
        elif self._ladder.use():
            self._ladder.draw(scene)
        if match.clock is not None and match.has_begun():
            for side in (BLACK, WHITE):
                signals.draw_clock(scene, match, match.clock, side)

    def fill_report(self, report: "Report") -> None:
        match, choices = self._match, self._choices()
        words = []
        if self._resigning >= 0:
            side = self._side_at(RESIGN_SPACES.index(self._resigning))
            words.append(f"Tap it again, and {SIDE_NAMES[side]} resigns.")
        elif match.offer and not match.is_over():
            words.append("To accept the draw, tap the blinking corner. To decline, tap orange.")
        else:
            if RESIGN_SPACES[BLACK] in choices:
                words.append("Your red corner, twice, resigns. Your white corner offers a draw.")
            elif MIDDLE_SPACES[BLACK] in choices:
                words.append("Violet begins a rematch.")
            if CLOCK_SPACES[0] in choices:
                words.append("The blue row is the clock: off, 3+2, 5+3, 10+5, 15+10 or 30+20.")
            if AUTO_SPACE in choices:
                words.append("The green rows are the steps, and the centre finds your level.")
        report["prompt"] = " ".join(words + ["Game goes back."])
        report["status"] = (
            "The clock is paused" if match.has_begun() and report["paused"] else "Menu"
        )
        report["step"], report["ladder"] = self._step(), self._ladder.use()
        report["spaces"], report["last_spaces"] = "." * SPACES, ()
        report["keys"] = ["undo", "game"] + (
            [FRIEND] if match.is_locked() else ["setup"] + list(OPPONENTS)
        )
        report["menu"], report["thinking"] = True, False

    def _choices(self) -> "dict[int, int]":
        """The spaces that do something, and their looks."""
        match = self._match
        choices: dict[int, int] = {}
        for edge in (BLACK, WHITE):
            if not match.is_over() or (match.is_locked() and match.is_waiting()):
                is_asked = RESIGN_SPACES[edge] == self._resigning
                choices[RESIGN_SPACES[edge]] = looks.REFUSED if is_asked else RESIGN_LOOK
            if match.is_over():
                if not match.online():
                    choices[MIDDLE_SPACES[edge]] = REMATCH_LOOK
            elif match.offer == other(self._side_at(edge)):
                choices[DRAW_SPACES[edge]] = looks.LET_GO
                choices[MIDDLE_SPACES[edge]] = looks.KEY_AWAY
            elif not match.offer:
                choices[DRAW_SPACES[edge]] = DRAW_LOOK
        if (match.is_over() or not match.has_begun()) and not match.is_locked():
            for space, control in zip(CLOCK_SPACES, CONTROLS):
                choices[space] = CHOSEN_CLOCK if control == match.next_control else CLOCK_LOOK
        if match.far is None and not match.offer:
            step = self._step() or 0
            for place, space in enumerate(STEP_SPACES[: match.description.top_step]):
                choices[space] = looks.KEY_ON if place < step else looks.KEY_READY
            choices[AUTO_SPACE] = looks.KEY_BUSY if self._ladder.is_auto() else looks.TARGET
        return choices

    def _choose(self, space: int) -> None:
        if space not in tuple(CLOCK_SPACES):
            self._has_chosen_step = True
            self._ladder.choose(STEP_SPACES.find(bytes((space,))) + 1 or None)
            return
        control = CONTROLS[space - CLOCK_SPACES[0]]
        self._play.choose_control(control)
        if control:  # one space for each minute, from the far edge
            scene = self._play.services.scene
            scene.cue_each(bytes(range(CLOCK_SPACES[-1] + 1, SPACES)), looks.DARK, 0, _MINUTES_MS)
            minutes = bytes(range(SPACES - control[0] // 60, SPACES))
            scene.cue_each(minutes, CHOSEN_CLOCK, 0, _MINUTES_MS)

    def _side_at(self, edge: int) -> int:
        """A person who is alone at the table may use either edge."""
        return edge if self._match.absent() is None else self._match.person

    def _step(self) -> int | None:
        return self._ladder.step() if self._ladder.use() else self._match.step
