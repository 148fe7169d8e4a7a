"""The loop that joins the parts: touch chips → panel → mode → frame → LED chain.

Only this file and the ports read the clock. All else is told how much time has passed, so that it
cannot go wrong when the clock wraps. The link's larger parts are imported when a host needs them.
"""

from pushboard.core.sides import BLACK
from pushboard.games import game_names
from pushboard.link import messages
from pushboard.modes.services import Services
from pushboard.modes.switcher import Switcher
from pushboard.panel import looks
from pushboard.panel.display import Display
from pushboard.panel.frames import FULL_BRIGHTNESS
from pushboard.panel.touches import BLIP, HOLD, STUCK, TAP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pushboard.link.interface import MatchReply, Received, Report
    from pushboard.link.mirror import Mirror
    from pushboard.link.requests import Requests
    from pushboard.ports.interface import Port
    from pushboard.storage.saved_game import SavedGame

_TICKS_MASK = (1 << 30) - 1
_SAVE_AFTER_MS = 256  # a write can freeze the board, so a move gets to slide first
_SAVE_ANYWAY_MS = 1000  # a hand may lean on the board while the game goes on
_GLANCE_AFTER_MS = 6
_USUAL_STEP_MS = 12
_DRAIN_MS = 2
_STALLED_HOST_MS = 250


class App:
    def __init__(self, port: "Port", resume: bool = True, games: "tuple[str, ...]" = ()) -> None:
        """Without `resume` it starts a new game, for when the saved one crashes the board.

        Without `games` it has all that there are.
        """
        self._port = port
        self._services = services = Services(port, games or game_names())
        self._display = Display(services.scene, services.harness.max_frame_sum)
        self._switcher = Switcher(services, resume)
        self._requests: Requests | None = None
        self._mirror: Mirror | None = None
        self._dead_pads = services.chips.dead_pads()
        self._lit_pads: list[int] = []  # those under a finger in the last frame
        self._must_draw = True
        self._unsaved_ms = -1
        self._due_ms = 0
        self._may_glance = False
        self._unseen_ms = 0
        self._ticks_ms = self._sensed_ms = self._looked_ms = port.ticks_ms()
        self.nodes_searched = 0
        self.frames_composed = 0

    def step(self) -> int:
        """Does a little work, and returns the milliseconds until it is needed again.

        It is also to be called as soon as a touch chip interrupts, or serial input arrives.
        """
        now_ms = self._port.ticks_ms()
        elapsed_ms = (now_ms - self._ticks_ms) & _TICKS_MASK
        self._ticks_ms = now_ms
        self._display.advance(elapsed_ms)
        self._sense(now_ms, self._unseen_ms)
        self._due_ms = _TICKS_MASK
        self._check_rescue_gesture(elapsed_ms)
        if self._services.touches.live and self._services.scene.changed:
            self._send_frame()  # a finger's light comes before all else
        self._may_glance = True
        self._read_serial(elapsed_ms)
        if self._switcher.advance(elapsed_ms):
            self._must_draw = True
        if self._switcher.mode.is_live():
            self._display.wake()
        events = self._services.touches.events
        touched = bool(events)
        if touched:  # one to a step, so that each is drawn before the next
            kind, pad, other, signal = events.pop(0)
            self._learn_from(kind, pad, signal)
            if kind not in (STUCK, BLIP):
                self._switcher.gesture(kind, pad, other)
                self._must_draw = True
        due_ms = self._finish_step(elapsed_ms, touched)
        self._may_glance = False
        self._unseen_ms = (self._port.ticks_ms() - self._looked_ms) & _TICKS_MASK
        return 0 if events else due_ms

    def glance(self) -> None:
        """Reads and lights any touch, in the middle of a slow step. The next step acts on it.

        The port calls it at any moment, so that no tap is lost while a mode opens or saves.
        """
        if not self._may_glance or self._switcher.mode.takes_every_key:
            return  # the chips or the LEDs may be in use
        services, now_ms = self._services, self._port.ticks_ms()
        unseen_ms = (now_ms - self._looked_ms) & _TICKS_MASK
        if unseen_ms < _GLANCE_AFTER_MS:
            return
        if services.touches.has_finger() or services.chips.has_news():
            self._sense(now_ms, unseen_ms)
        if services.touches.live != self._lit_pads:
            self._send_frame()
        self._looked_ms = self._port.ticks_ms()  # so that slow glances leave the step some time

    def settled(self) -> bool:
        """Whether the board waits for a person, with nothing left to play out or to save."""
        saving = self._services.store.queue and not self._services.touches.live
        return not (
            self._switcher.mode.busy() or self._must_draw or self._display.moving() or saving
        )

    def flush(self) -> None:
        """Saves at once all that waits to be saved."""
        while self._services.store.queue:
            self._services.store.save_next()

    def load(self, position: str, game: str | None = None, person: int = BLACK) -> None:
        """Starts a game, by default the current one, from this position. Raises MalformedError."""
        self._switcher.load(position, game, person)
        self._must_draw = True
        self._display.wake()

    def take_over(self, saved: "SavedGame") -> None:
        self._switcher.mode.take_over(saved)

    def steer(self, body: "Received") -> "MatchReply":
        self._switcher.turn_to(body)
        return self._switcher.mode.steer(body)

    def taps_for(self, move: str) -> "Iterator[int]":
        """The pads that play this move. Each must be tapped before the next is asked for."""
        return self._switcher.mode.taps_for(move)

    def report(self) -> "Report":
        report = self._switcher.report()
        report["asleep"] = self._display.asleep()
        return report

    def _finish_step(self, elapsed_ms: int, touched: bool) -> int:
        redrawn = self._must_draw
        self._may_glance = False
        self._show()
        self._maintain_chips()
        self._may_glance = True
        self._due_in(self._services.piezo.advance(elapsed_ms))
        # Only one slow job to a step, so that a touch never waits for two.
        if not self._save(elapsed_ms):
            if self._send_mirror(elapsed_ms, redrawn):
                return 0
            self._work()
        self._write_serial()
        if not (self._services.touches.has_finger() or self._services.chips.unreported):
            self._port.collect_garbage(touched)
        return max(0, self._due_ms)

    def _due_in(self, due_ms: int | None) -> None:
        if due_ms is not None and due_ms < self._due_ms:
            self._due_ms = due_ms

    def _read_serial(self, elapsed_ms: int) -> None:
        serial, laptop = self._port.serial, self._services.laptop
        data = serial.read()
        if not serial.attached():
            laptop.unplugged()
            return
        if data:
            laptop.receive(data)
        laptop.games_kept = self._services.library.last
        self._due_in(laptop.advance(elapsed_ms, self._display.asleep()))
        while laptop.requests:
            if self._requests is None:
                from pushboard.link.requests import Requests

                self._requests = Requests(self, self._services)
            request = laptop.requests.pop(0)
            self._may_glance = request.kind not in (messages.DIAGNOSE, messages.WIRING)
            self._requests.answer(request)

    def _send_mirror(self, elapsed_ms: int, redrawn: bool) -> bool:
        """True if it has made a message for a watching host."""
        laptop = self._services.laptop
        if not laptop.watching:
            return False
        if redrawn:
            self._due_in(0)
            return False
        if self._mirror is None:
            from pushboard.link.mirror import Mirror

            self._mirror = Mirror(laptop, self.report)
        waiting, searching = laptop.outbox, self._switcher.mode.working()
        touched = bool(self._services.touches.live)
        self._due_in(self._mirror.advance(elapsed_ms, self._display.frame, searching, touched))
        return laptop.outbox is not waiting

    def _write_serial(self) -> None:
        laptop = self._services.laptop
        if laptop.outbox:
            sent = self._port.serial.write(laptop.outbox)
            laptop.outbox = laptop.outbox[sent:]
            if laptop.outbox:
                self._due_in(_DRAIN_MS if sent else _STALLED_HOST_MS)

    def _sense(self, now_ms: int, unseen_ms: int) -> None:
        chips, touches = self._services.chips, self._services.touches
        elapsed_ms = (now_ms - self._sensed_ms) & _TICKS_MASK
        self._sensed_ms = self._looked_ms = now_ms
        before = touches.live
        chips.poll(elapsed_ms)
        touches.sense(chips.signals, elapsed_ms, max(0, unseen_ms - _USUAL_STEP_MS))
        if touches.live == before:
            return
        if self._display.dark():
            touches.ignore_hand()
        self._display.wake()
        self._services.scene.changed = True

    def _learn_from(self, kind: int, pad: int, signal: int) -> None:
        chips = self._services.chips
        if kind == STUCK:
            chips.recalibrate(pad, signal)
        elif kind == BLIP:
            chips.sensitivity.note_blip(chips.input_of(pad), signal)
        elif kind in (TAP, HOLD):
            chips.note_finger(pad, signal, not self._services.touches.is_wary())

    def _maintain_chips(self) -> None:
        chips, touches = self._services.chips, self._services.touches
        chips.maintain()
        self._due_in(chips.due_ms(self._display.asleep()))
        self._due_in(touches.due_ms())
        if chips.dead_pads() is not self._dead_pads:
            self._dead_pads = chips.dead_pads()
            self._must_draw = True
            self._due_in(0)

    def _check_rescue_gesture(self, elapsed_ms: int) -> None:
        rescue = self._services.rescue
        mode = rescue.advance(elapsed_ms, self._switcher.mode.name == "selftest")
        if mode is not None:
            self._switcher.enter(mode)
            self._display.wake()
            self._must_draw = True
        self._due_in(rescue.due_ms())

    def _show(self) -> None:
        if self._must_draw:
            self._draw()
        self._send_frame()
        if not self._display.asleep():
            self._due_in(self._display.due_ms())

    def _send_frame(self) -> None:
        display = self._display
        display.limit(self._services.harness.max_frame_sum)
        switcher = self._switcher
        brightness = FULL_BRIGHTNESS if switcher.mode.full_brightness else switcher.brightness
        self._lit_pads = self._services.touches.live
        if display.compose_if_due(self._lit_pads, brightness):
            self.frames_composed = (self.frames_composed + 1) & _TICKS_MASK
            self._services.leds.show(display.frame)

    def _draw(self) -> None:
        self._must_draw = False
        if self._mirror is not None:
            self._mirror.note_change()
        self._services.scene.clear()
        self._switcher.draw()
        shown = self._services.scene.looks
        for pad in self._dead_pads:
            if shown[pad] in (looks.DARK, looks.KEY):  # a piece is worth more than the warning
                shown[pad] = looks.FAULTY

    def _save(self, elapsed_ms: int) -> bool:
        """Writes one record if there is one, and nobody would notice. True if it did."""
        services = self._services
        if not services.store.queue:
            self._unsaved_ms = -1
            return False
        self._unsaved_ms = (
            0 if self._unsaved_ms < 0 else min(self._unsaved_ms + elapsed_ms, _TICKS_MASK)
        )
        self._due_in(looks.BEAT_MS)
        if self._unsaved_ms < (_SAVE_ANYWAY_MS if services.touches.live else _SAVE_AFTER_MS):
            return False
        services.store.save_next()
        self._due_in(0)
        return True

    def _work(self) -> None:
        mode = self._switcher.mode
        if mode.working():
            self.nodes_searched = (
                self.nodes_searched + mode.work(self._port.slice_nodes)
            ) & _TICKS_MASK
            self._due_in(0)
        elif mode.busy():
            self._due_in(looks.BEAT_MS)
