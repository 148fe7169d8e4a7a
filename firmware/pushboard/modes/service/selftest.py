"""The self-test, which is also the calibration: colours, then noise, then a finger on each pad."""

from pushboard import wiring
from pushboard.core.pads import LIGHTS, PADS, STRIP_LENGTH, key_pad, light_name, strip_light
from pushboard.core.sides import BLACK, WHITE
from pushboard.drivers import health, piezo
from pushboard.modes.base import Mode
from pushboard.modes.service.noise_survey import GROUPS, Survey
from pushboard.panel import looks
from pushboard.panel.looks import new_look
from pushboard.storage import hardware
from pushboard.wiring.harness import CHIP_INPUTS, INPUTS, TEST_BOARD, UNUSED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pushboard.link.interface import Report
    from pushboard.modes.services import Services

_COLOUR_MS = 800
_COLOUR_NAMES = ("red", "green", "blue")
_FIGURE_MS = 2000
_JUDGE_MS = 500
_IDLE_MS = 5 * 60_000
_COUNTS_A_LIGHT = 5

_GAME_KEY = key_pad("game")
# These stay alert through the noise survey, and so stay dim: their own light must not hold them.
_WAYS_OUT = (key_pad("new"), key_pad("setup"), _GAME_KEY)

_COLOURS = (new_look((52, 0, 0)), new_look((0, 52, 0)), new_look((0, 0, 52)))
_GLARE = new_look((190, 190, 190))  # brighter than any look of a game
_NEXT = looks.KEY_BUSY
_BAR = looks.KEY_ON
_BROKEN = new_look((60, 0, 0), (4, 0, 0), looks.BLINK)
_POOR = new_look((70, 36, 0), (4, 2, 0), looks.BREATH)
_VERDICTS = (  # in the order of `health.WORDS`
    new_look((0, 28, 4)),
    looks.KEY,
    _POOR,
    _POOR,
    new_look((50, 0, 70), (3, 0, 4), looks.DOUBLE_BLINK),
    _BROKEN,
    looks.FAULTY,
)


class SelfTest(Mode):
    keys = ("new",)
    takes_every_key = True
    full_brightness = True

    def __init__(self, name: str, services: "Services") -> None:
        super().__init__(name, services)
        self._harness = harness = services.harness
        self._chips = services.chips
        self._sensitivity = services.chips.sensitivity
        self._inputs = {pad: at for at, pad in enumerate(harness.pads) if pad != UNUSED}
        self._verdicts = bytearray(PADS)
        self._survey = Survey(services.chips)
        self._age_ms = self._idle_ms = self._judged_ms = 0
        self._last: int | None = None  # the pad touched last
        self._held = self._game_key_measured = False
        self._sensitivity.following = False
        self._sensitivity.deafen([self._inputs[pad] for pad in _WAYS_OUT if pad in self._inputs])
        services.touches.spaces_hold = True

    def tap(self, pad: int) -> None:
        if pad == _GAME_KEY and self._game_key_leaves():
            self.finished = True
            return
        if not self._survey.finished():
            return
        self._last, self._held, self._idle_ms = pad, False, 0
        self._game_key_measured = self._game_key_measured or pad == _GAME_KEY
        self._chips.distrust_interrupts()
        signal = self._sensitivity.signals[self._inputs[pad]]
        self._show_figure((signal + _COUNTS_A_LIGHT // 2) // _COUNTS_A_LIGHT)
        was_complete = self._complete()
        self._judge()
        self._calibrate(self._complete())
        if self._verdicts[pad] != health.GOOD:
            self.services.piezo.play(piezo.REFUSAL)
        elif self._complete() and not was_complete:
            self._keep()
            self.services.piezo.play(piezo.REFUSAL if self._faulty() else piezo.FANFARE)

    def hold(self, pad: int) -> None:
        if pad == key_pad("setup"):
            self.finished = True
        elif self._survey.finished():
            self._last, self._held, self._idle_ms = pad, True, 0
            self._show_figure(self._survey.noise[self._inputs[pad]])

    def advance(self, elapsed_ms: int) -> bool:
        if self._harness is not self.services.harness:  # a host has changed the wiring
            self.finished = True
        elif self._colour() is not None:
            before = self._colour()
            self._age_ms += elapsed_ms
            return self._colour() != before
        elif not self._survey.finished():
            moved_on = self._survey.advance(elapsed_ms)
            if self._survey.finished():
                self._begin_pads()
            return moved_on
        elif self._harness.kind != TEST_BOARD:
            self._idle_ms += elapsed_ms
            self.finished = self._idle_ms >= _IDLE_MS
        self._judged_ms += elapsed_ms
        return self._judged_ms >= _JUDGE_MS and self._judge()

    def busy(self) -> bool:
        return not self._survey.finished()

    def draw(self) -> None:
        shown, colour = self.services.scene.looks, self._colour()
        for light in range(LIGHTS):
            if colour is not None:
                shown[light] = _COLOURS[colour]
            elif not self._survey.finished():
                lit = light < PADS and light % GROUPS == self._survey.group()
                shown[light] = _GLARE if lit and light not in _WAYS_OUT else looks.DARK
            elif light in self._inputs:
                shown[light] = _VERDICTS[self._verdicts[light]]
        if colour is None and self._game_key_leaves():
            if not self._survey.finished():
                shown[_GAME_KEY] = looks.KEY_READY
            elif self._verdicts[_GAME_KEY] <= health.UNTOUCHED:
                shown[_GAME_KEY] = looks.WAY_OUT
        subject = self._subject()
        if self._survey.finished() and subject is not None:
            if self._verdicts[subject] == health.UNTOUCHED:
                shown[subject] = _NEXT
            for place in range(self._chip_number(subject) + 1):
                shown[strip_light(BLACK, place)] = _BAR

    def fill_report(self, report: "Report") -> None:
        colour, subject = self._colour(), self._subject()
        status, prompt = "Measuring noise", "Keep your hands off the board, or tap Game to leave."
        if colour is not None:
            status = f"Every light should be {_COLOUR_NAMES[colour]}"
        elif self._survey.finished():
            status = "Every pad is good" if subject is None else self._describe(subject)
            prompt = "Touch each white pad. Tap Game to finish, when it breathes green."
        if _GAME_KEY not in self._inputs:  # a bench has no keys
            prompt = "Touch each white pad." if self._survey.finished() else "Keep your hands off."
        report["title"], report["status"], report["prompt"] = "Self-test", status, prompt

    def leave(self) -> None:
        self.services.touches.spaces_hold = False
        self.services.touches.events.clear()  # no other mode expects a hold on a space
        self._sensitivity.following = True
        self._keep()
        self._sensitivity.restore(hardware.load_calibration(self.services.store, INPUTS))

    def _game_key_leaves(self) -> bool:
        """Once other pads have been tapped, its first tap measures it like any of them."""
        if self._last is None or self._game_key_measured:
            return _GAME_KEY in self._inputs
        return False

    def _colour(self) -> int | None:
        colour = self._age_ms // _COLOUR_MS
        return colour if colour < len(_COLOURS) else None

    def _begin_pads(self) -> None:
        noise = self._survey.noise
        median = sorted(noise[at] for at in self._inputs.values())[len(self._inputs) // 2]
        for pad, at in self._inputs.items():
            if pad in _WAYS_OUT:
                noise[at] = max(noise[at], median)
        self._sensitivity.signals = bytearray(INPUTS)
        self._chips.distrust_interrupts()
        self._calibrate(False)
        self._judge()

    def _judge(self) -> bool:
        """True if a verdict has changed."""
        self._judged_ms = 0
        before = bytes(self._verdicts)
        for pad, chip_input in self._inputs.items():
            self._verdicts[pad] = health.verdict(self._chips, chip_input)
        return self._verdicts != before

    def _complete(self) -> bool:
        return health.UNTOUCHED not in list(self._verdicts)

    def _faulty(self) -> "list[int]":
        return [pad for pad in range(PADS) if self._verdicts[pad] > health.UNTOUCHED]

    def _subject(self) -> int | None:
        """The pad to name: the last if it was held or is poor, or the next, or a faulty one."""
        if self._last is not None and (self._held or self._verdicts[self._last] != health.GOOD):
            return self._last
        untouched = [pad for pad in range(PADS) if self._verdicts[pad] == health.UNTOUCHED]
        waiting = untouched or self._faulty()
        return waiting[0] if waiting else None

    def _chip_number(self, pad: int) -> int:
        return self._harness.slots.index(self._inputs[pad] // CHIP_INPUTS)

    def _describe(self, pad: int) -> str:
        chip_input = self._inputs[pad]
        parts = f"{wiring.chip_label(self._chip_number(pad))} input {chip_input % CHIP_INPUTS}"
        place = self._harness.led_of(pad)
        if place >= 0:
            parts += f", LED {wiring.led_label(place)}"
        return f"{light_name(pad)} ({parts}) is {health.WORDS[self._verdicts[pad]]}"

    def _show_figure(self, lights: int) -> None:
        """As a bar on White's strip, or along the whole chain of a board that has no strips."""
        scene = self.services.scene
        bar = list(self._harness.chain)
        if self._harness.kind != TEST_BOARD:
            bar = [strip_light(WHITE, place) for place in range(STRIP_LENGTH)]
        for place, light in enumerate(bar):
            scene.cue(light, _BAR if place < lights else looks.DARK, 0, _FIGURE_MS)

    def _calibrate(self, final: bool) -> None:
        """A pad with no tap yet gets the median signal. Until the end, it gets half of that."""
        signals = self._sensitivity.signals
        measured = sorted(signal for signal in signals if signal)
        median = measured[len(measured) // 2] if measured else 0
        guess = median if final else median // 2
        self._sensitivity.calibrate(self._survey.noise, bytearray(s or guess for s in signals))

    def _keep(self) -> None:
        """A test board's figures are not kept: its Pico goes on to the big board."""
        if self._last is None:  # only the key that leaves has been touched
            return
        self._calibrate(True)
        if self._harness.kind != TEST_BOARD:
            sensitivity = self._sensitivity
            hardware.save_calibration(self.services.store, sensitivity.noise, sensitivity.typical)
