"""Reads what a hand means from the pads' signals: taps, holds and swipes, or nothing.

Each pad with a signal has a `Press`. A press is judged by its own strength, and by the presses
beside it. docs/touch.md gives the rules and their reasons. Nothing acts before the finger lifts,
since only then is it known not to be the edge of a palm, or at rest.
"""

import sys

from pushboard.core.pads import PADS, key_pad, pads_beside
from pushboard.core.spaces import SPACES

if sys.implementation.name != "micropython":
    from pushboard.core.standins import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

# The kinds of event. Each comes as (kind, pad, other pad or NO_PAD, strength in counts).
TAP = const(0)  # the other pad is a space on which a second finger was held
HOLD = const(1)
SLOW_PRESS = const(2)  # too long for a tap: it may be a finger at rest
SWIPE = const(3)  # from the other pad
UNCLEAR = const(4)  # between this pad and the other
HOLD_READY = const(5)  # lifting the finger now makes it a HOLD
BLIP = const(6)
STUCK = const(7)
NO_PAD = const(-1)

HOLD_MS = const(1000)
LET_GO_MS = const(2200)  # after HOLD_READY. A finger that stays longer is resting
_BLIP_MS = const(39)  # a finger stays longer than this
_SAME_INSTANT_MS = const(30)
_LANDING_MS = const(80)
_TOGETHER_MS = const(250)  # the parts of one hand land within this
_RESTING_MS = const(600)
_SLOW_MS = const(2500)
_SETTLING_MS = const(1500)  # an arm that lifts from a key often comes down on it again
_WARY_MS = const(60_000)
_STUCK_MS = const(10_000)
_WIDELY_STUCK_MS = const(60_000)  # a hand is wide, and must not become the pads' baseline
_WIDE_PADS = const(5)

# The keys are in the order New, Undo, Hint and the rest. A stray hold of the first two, or a stray
# tap of the first three, costs one Undo at most. So those are trusted sooner after a lean.
_UNDO = key_pad("undo")
_HINT = key_pad("hint")

_MOST_AREA = const(1 << 20)
_ROUNDING_COUNTS = const(3)  # by which two readings of the same signal may differ

# Signals, as percentages of another.
_EQUAL = const(70)  # nearer than this, neither of two pads is clearly meant
_CLEAR = const(150)  # of the threshold: more than a hovering hand gives
_CLEAR_ON_TAPE = const(200)  # tape pads have no ground beside them, and feel a hand from further up
_HOVER = const(60)  # tape pads feel up to this much of the palm behind a fingertip
_PART = const(45)  # a second finger gives more than this, and a graze less
_PART_OF_ARM = const(25)  # keys are too far apart for a finger to give its neighbour this
_LIFTED = const(25)

# A press's states.
_ACTIVE = const(0)
_LEANING = const(1)  # under a palm, an arm or resting fingers
_SPENT = const(2)  # it has acted, or will not

_LANDING_READ_MS = const(6)
_ACTIVE_READ_MS = const(16)
_RESTING_READ_MS = const(48)


class Press:
    def __init__(self, pad: int, signal: int, threshold: int, clear: int, unseen_ms: int) -> None:
        self.pad = pad
        self.threshold = threshold
        self.clear = clear  # the percentage of the threshold that is surely more than a hover
        self.state = _ACTIVE
        self.signal = self.peak = signal
        self.mark = signal  # the signal when it last moved much; once spent, the lowest since
        self.age_ms = 0
        self.area = signal * unseen_ms  # the signal, summed over each millisecond
        self.must_reach = threshold  # the peak that counts; other pads' signals raise it
        self.loudest = 0  # the most that another pad has felt meanwhile
        self.equal = NO_PAD  # a neighbour under the same finger, and as strong
        self.is_rising = True
        self.follows = False  # it rose while a neighbour fell, as in a swipe
        self.is_crisp = True  # it came down at once, and did not creep on to the pad
        self.is_flanked = False  # a key whose neighbour feels something: no finger is so wide
        self.wakes = False  # it woke the board, and its signal has not fallen since
        self.is_ready = False  # HOLD_READY has been sent
        self.trail: list[Press] = []  # the first and the last strong press of its swipe

    def counts(self) -> bool:
        """Whether it is strong enough to act, and has not yet."""
        return self.state == _ACTIVE and self.peak >= self.must_reach

    def spend(self) -> None:
        self.state, self.mark = _SPENT, self.signal

    def ignore(self) -> None:
        self.spend()
        self.wakes = True

    def lasted(self, duration_ms: int) -> bool:
        """Exact to a few milliseconds, though the chip gives only averages over ten."""
        return self.area >= self.peak * duration_ms

    def is_clear(self) -> bool:
        return self.peak >= self.threshold * self.clear // 100

    def is_finger(self) -> bool:
        return self.counts() and self.equal == NO_PAD


class Touches:
    def __init__(self, threshold: "Callable[[int], int]") -> None:
        """`threshold` gives the counts at which a pad is touched, and not just near a hand."""
        self._threshold = threshold
        self.events: list[tuple[int, int, int, int]] = []  # for the reader to pop
        self.spaces_hold = False  # in a game, only keys can be held
        self.has_tape_pads = False
        self.forget()

    def forget(self) -> None:
        """Drops all presses and events. Call it when the wiring changes."""
        self.events.clear()
        self.live: list[int] = []  # the pads under a finger that may yet act
        self._presses: dict[int, Press] = {}
        self._still_ms = _WIDELY_STUCK_MS  # since a leaning hand last moved
        self._settling_ms = 0  # while this runs, no key acts
        self._wary_ms = 0  # runs for a minute after each lean
        self._waking_ms = 0  # runs while the hand that woke the board may still be landing
        self._last_key = NO_PAD  # the last key that was pressed since the lean
        self._person_is_back = False  # a sure touch has come since the lean
        self._widest = 0  # the most presses at once, since there were none
        self._was_wary = False  # when there were none

    def ignore_current(self) -> None:
        """The pads that are down now will play nothing."""
        for press in self._presses.values():
            press.ignore()
        self.live = []

    def ignore_hand(self) -> None:
        """Nor will those parts of the same hand that have yet to land."""
        self.ignore_current()
        self._waking_ms = _TOGETHER_MS

    def is_wary(self) -> bool:
        """Whether a hand has leaned on the board lately, so that a tap may have been its edge."""
        return self._wary_ms > 0

    def has_finger(self) -> bool:
        """Whether anything on the board may yet act."""
        return (self.due_ms() or _RESTING_READ_MS) < _RESTING_READ_MS

    def due_ms(self) -> int | None:
        """How soon the signals should be read again. None if only an interrupt matters."""
        due_ms = _RESTING_READ_MS if self._presses else None
        for press in self._presses.values():
            if press.state == _ACTIVE:
                if press.age_ms < _LANDING_MS or press.trail:
                    return _LANDING_READ_MS
                due_ms = _ACTIVE_READ_MS
        return due_ms

    def sense(self, signals: "dict[int, int]", elapsed_ms: int, unseen_ms: int = 0) -> None:
        """`signals` has the counts of each pad that feels anything.

        `unseen_ms` is for how long a new signal may have been there with nobody looking.
        """
        self._still_ms = min(self._still_ms + elapsed_ms, _WIDELY_STUCK_MS)
        self._settling_ms = max(0, self._settling_ms - elapsed_ms)
        self._wary_ms = max(0, self._wary_ms - elapsed_ms)
        presses = self._presses
        self._waking_ms = max(0, self._waking_ms - elapsed_ms) if presses else 0
        if not (signals or presses):
            self._widest, self._was_wary = 0, self._wary_ms > 0
            return
        for press in presses.values():
            self._follow(press, signals.get(press.pad, 0), elapsed_ms)
        for pad in signals:
            old = presses.get(pad)
            if old is None or (old.state == _SPENT and old.signal >= old.mark + old.threshold):
                clear = _CLEAR_ON_TAPE if self.has_tape_pads else _CLEAR
                presses[pad] = Press(pad, signals[pad], self._threshold(pad), clear, unseen_ms)
                if self._waking_ms:
                    presses[pad].ignore()
        self._widest = max(self._widest, len(presses))

        # The oldest first. A dict's own order differs from one runtime to the next.
        active = [press for press in presses.values() if press.state == _ACTIVE]
        if len(active) > 1:
            active.sort(key=lambda press: press.pad - (press.age_ms << 8))
        if len(presses) > 1:
            self._compare_with_all(active)
            for press in active:
                if 2 * press.peak >= press.threshold or self._is_narrow():
                    self._compare_with_neighbours(press)
            self._find_hands(active)
        for press in active:
            if press.state == _ACTIVE:
                self._act(press, active)
        self.live = [press.pad for press in active if press.is_finger() and not press.is_ready]
        self._drop_old_presses()

    def _follow(self, press: Press, signal: int, elapsed_ms: int) -> None:
        press.age_ms = min(press.age_ms + elapsed_ms, _WIDELY_STUCK_MS)
        if press.state == _SPENT:
            press.wakes = press.wakes and signal >= press.signal
            press.mark = signal if press.wakes else min(press.mark, signal)
        elif press.state == _LEANING:
            if abs(signal - press.mark) >= press.threshold:
                press.mark, self._still_ms = signal, 0
        else:
            held = press.signal if elapsed_ms < _SAME_INSTANT_MS else max(press.signal, signal)
            press.area = min(press.area + held * min(elapsed_ms, HOLD_MS), _MOST_AREA)
            if press.age_ms < _LANDING_MS:
                press.mark = max(press.mark, signal)
            elif signal > 2 * press.mark:  # it was hovering, and the touch starts now
                press.mark, press.age_ms, press.is_crisp = signal, 0, False
            elif signal * _EQUAL > 100 * press.mark:
                press.is_crisp = False
        press.signal, press.is_rising = signal, signal > press.peak
        press.peak = max(press.peak, signal)

    def _compare_with_all(self, active: "list[Press]") -> None:
        """A touch must stand out from a hand that hovers, and from one that is being laid down."""
        strongest = second = finger = landing_hand = 0
        for press in self._presses.values():
            signal = press.signal
            if signal > second:
                second, strongest = min(signal, strongest), max(signal, strongest)
            if press.state == _ACTIVE:
                finger = max(finger, signal)
            elif press.state == _LEANING and press.age_ms < _TOGETHER_MS:
                landing_hand = max(landing_hand, signal)
        for press in active:
            rival = second if press.signal == strongest else strongest
            press.loudest = max(press.loudest, rival)
            press.must_reach = max(
                press.must_reach,
                min(rival, press.threshold) * press.clear // 100,
                min(finger * _HOVER // 100, 2 * press.threshold),
                landing_hand * 100 // _EQUAL if press.age_ms < _TOGETHER_MS else 0,
            )

    def _neighbours(self, press: Press) -> "Sequence[Press]":
        presses = self._presses
        if press.pad >= PADS:  # an unnamed input could be beside any pad
            return [other for other in presses.values() if other is not press]
        return [presses[pad] for pad in pads_beside(press.pad) if pad in presses]

    def _compare_with_neighbours(self, press: Press) -> None:
        """The strongest pad under a finger wins. Pads under a palm or an arm are leaned on."""
        part = press.peak * (_PART if press.pad < SPACES else _PART_OF_ARM) // 100
        company = 0
        if (press.loudest + _ROUNDING_COUNTS) * 100 < press.peak * _EQUAL:
            press.equal = NO_PAD
        for other in self._neighbours(press):
            if SPACES <= press.pad < PADS and other.age_ms > _TOGETHER_MS:
                press.is_flanked = True
            if other.state == _LEANING:
                press.must_reach = max(press.must_reach, other.signal * _PART // 100)
                # A tap beside a resting hand counts. The edge of a hand that moves does not.
                if (
                    press.is_clear()
                    and other.signal >= part
                    and (self._hand_moved(press) or press.age_ms > _RESTING_MS)
                ):
                    self._lean(press)
            elif other.state == _ACTIVE:
                company += self._compare(press, other, part)
        if press.is_clear() and company > 1:
            self._lean(press)

    def _compare(self, press: Press, other: Press, part: int) -> bool:
        """True if the other pad feels so much that it may be under the same palm."""
        apart_ms = abs(press.age_ms - other.age_ms)
        falling = other.signal * 100 < other.peak * _EQUAL
        # A quick finger can be all on the next pad by the next reading.
        has_just_come = press.age_ms == 0 and not press.lasted(_SAME_INSTANT_MS)
        is_arriving = has_just_come or press.signal * 100 < other.peak * _EQUAL
        if falling and press.is_rising and is_arriving:
            press.follows = press.follows or press.age_ms < other.age_ms
        if not (falling and press.follows):
            share = _EQUAL if apart_ms < _TOGETHER_MS else _PART
            press.must_reach = max(press.must_reach, other.signal * share // 100)
        low, high = min(press.peak, other.peak), max(press.peak, other.peak)
        equal = low * 100 >= high * _EQUAL or high - low <= _ROUNDING_COUNTS
        if press.equal == other.pad and not equal:
            press.equal = NO_PAD
        if other.signal < part:
            return False
        both_falling = falling and press.signal * 100 < press.peak * _EQUAL
        if equal and (apart_ms < _SAME_INSTANT_MS or both_falling):
            press.equal = other.pad
        elif (
            min(press.age_ms, other.age_ms) > _RESTING_MS
            and low >= press.threshold * press.clear // 100
            and (equal or press.pad >= SPACES)
        ):
            self._lean(press)
            self._lean(other)
        return True

    def _find_hands(self, active: "list[Press]") -> None:
        """Fingers far apart may still be one hand, which is being laid on the board."""
        fingers = [press for press in active if press.counts()]
        for at in range(1, len(fingers)):
            later = fingers[at]
            apart_ms = fingers[at - 1].age_ms - later.age_ms
            stay = later.age_ms > _RESTING_MS and apart_ms < _RESTING_MS
            three = at > 1 and fingers[at - 2].age_ms - later.age_ms < _TOGETHER_MS
            at_once = apart_ms < _SAME_INSTANT_MS and later.lasted(_BLIP_MS // 2)
            if three or ((stay or at_once) and later.equal != fingers[at - 1].pad):
                for press in fingers[at - 1 - three : at + 1]:
                    self._lean(press)

    def _hand_moved(self, press: Press) -> bool:
        return self._still_ms < press.age_ms + _TOGETHER_MS

    def _lean(self, press: Press, has_moved: bool = True) -> None:
        press.state, press.mark = _LEANING, press.signal
        self._last_key, self._person_is_back = NO_PAD, False
        if has_moved:
            self._still_ms = 0
        self._wary_ms = _WARY_MS

    def _act(self, press: Press, active: "list[Press]") -> None:
        if press.signal * 100 <= press.peak * _LIFTED:
            if not self._hand_over(press):
                self._excuse_hover(press)
                self._lift(press, active)
            press.spend()
        elif press.trail and press.age_ms > _TOGETHER_MS and not _ends_swipe(press):
            self._lift(press, active)  # the finger has gone, and this is only a hand near by
            press.trail = []
        elif press.age_ms >= HOLD_MS and press.counts() and self._can_hold(press):
            if press.equal != NO_PAD or press.age_ms > HOLD_MS + LET_GO_MS:
                self._lean(press, has_moved=False)
            elif not (press.is_ready or self._hand_moved(press)):
                press.is_ready = True
                self.events.append((HOLD_READY, press.pad, NO_PAD, press.peak))

    def _excuse_hover(self, finger: Press) -> None:
        """A faint lean that came with a far stronger finger was only the hand behind it."""
        if not self._wary_ms or self._was_wary or finger.is_flanked or finger.equal != NO_PAD:
            return
        if finger.loudest * 100 > finger.peak * _HOVER or finger.age_ms >= _SLOW_MS:
            return
        hand = [press for press in self._presses.values() if press.state == _LEANING]
        for press in hand:
            if press.age_ms > finger.age_ms + _RESTING_MS or press.pad in pads_beside(finger.pad):
                return
        if hand:
            for press in hand:
                press.spend()
            self._wary_ms, self._still_ms = 0, _WIDELY_STUCK_MS

    def _can_hold(self, press: Press) -> bool:
        return press.pad >= SPACES or self.spaces_hold

    def _hand_over(self, press: Press) -> bool:
        """True if the finger has not lifted, but slid on to the next space."""
        after = None
        for other in self._neighbours(press) if press.pad < SPACES else ():
            rising = other.follows and other.signal * 100 > other.peak * _EQUAL
            if rising and other.state == _ACTIVE and (after is None or other.signal > after.signal):
                after = other
        if after is None or not (press.trail or press.counts()):
            return False
        after.trail = press.trail[:1] + [press] if _ends_swipe(press) else press.trail
        return True

    def _lift(self, press: Press, active: "list[Press]") -> None:
        if press.trail:
            first, last = press.trail[0], press if _ends_swipe(press) else press.trail[-1]
            weak, strong = (first, last) if first.peak < last.peak else (last, first)
            if weak.peak * 100 < strong.peak * _PART or not weak.is_clear():
                first = last = strong  # the finger only rolled, or passed low over one end
            if first.pad != last.pad:
                self.events.append((SWIPE, last.pad, first.pad, last.peak))
                return
            press = last
        kind = self._kind_of(press)
        if kind is None:
            return
        other = press.equal
        if kind == UNCLEAR and other in self._presses:
            self._presses[other].spend()
        elif kind == TAP:
            held = [each for each in active if each.age_ms > press.age_ms and each.counts()]
            for each in held:
                each.spend()
            if len(held) == 1 and max(held[0].pad, press.pad) < SPACES:
                other = held[0].pad
        self.events.append((kind, press.pad, other, press.peak))

    def _kind_of(self, press: Press) -> int | None:
        """What a finger that has just lifted meant, if anything."""
        if press.equal != NO_PAD:
            touched = press.lasted(_BLIP_MS) and press.peak * 100 >= press.loudest * _HOVER
            is_tap = touched and press.age_ms < _SLOW_MS and press.pad < SPACES
            return UNCLEAR if is_tap and self._is_narrow() else None
        if press.peak < press.must_reach:
            return None
        if not press.lasted(_BLIP_MS):
            return BLIP
        if not self._can_hold(press) and press.age_ms >= _SLOW_MS:
            self._wary_ms = _WARY_MS
            return SLOW_PRESS
        if self._is_doubtful(press):
            is_alone = self._is_narrow() and not self._hand_moved(press)
            return UNCLEAR if press.is_clear() and is_alone else None
        return HOLD if press.age_ms >= HOLD_MS and self._can_hold(press) else TAP

    def _is_doubtful(self, press: Press) -> bool:
        """An arm's edge can lie on one pad alone. So after a lean, more is asked of a tap."""
        if _HINT < press.pad < PADS and press.loudest and not press.is_clear():
            return True  # a sleeve that passes too high to count as a lean
        is_hold = press.age_ms >= HOLD_MS
        if press.pad >= PADS or not (self._wary_ms or (is_hold and press.is_flanked)):
            return False
        is_strong = press.peak >= 2 * press.threshold
        is_brisk = press.age_ms % HOLD_MS < _RESTING_MS and press.age_ms < 2 * HOLD_MS
        is_sure = is_strong and is_brisk and press.is_crisp
        if press.pad < SPACES:
            self._person_is_back = self._person_is_back or is_sure
            return not (press.is_clear() if press.is_crisp else is_strong and is_brisk)
        if self._settling_ms or self._hand_moved(press):
            return True
        # A person presses the key again, and an arm does not.
        last_key, self._last_key = self._last_key, press.pad
        if press.pad == last_key and press.is_clear():
            self._person_is_back = True
            return False
        if not is_sure or (is_hold and press.is_flanked):
            return True
        if any(other.state == _LEANING for other in self._presses.values()):
            return False  # one hand rests, so this is the other
        return press.pad > _UNDO if is_hold else press.pad > _HINT and not self._person_is_back

    def _is_narrow(self) -> bool:
        return self._widest < _WIDE_PADS

    def _drop_old_presses(self) -> None:
        presses = self._presses
        stuck_ms = _STUCK_MS if len(presses) < _WIDE_PADS else _WIDELY_STUCK_MS
        for pad in sorted(presses):
            press = presses[pad]
            if not press.signal:
                del presses[pad]
                if press.state == _LEANING:
                    self._wary_ms = _WARY_MS
                if press.state == _LEANING and pad >= SPACES and press.age_ms > _RESTING_MS:
                    self._settling_ms = _SETTLING_MS
            elif min(press.age_ms, self._still_ms) >= stuck_ms:
                if press.state == _ACTIVE:
                    press.spend()
                if not self.live:  # the chip's restart would lose another finger's tap
                    press.age_ms = 0
                    self.events.append((STUCK, pad, NO_PAD, press.signal))


def _ends_swipe(press: Press) -> bool:
    """Whether the finger was truly on this pad, and did not only pass near it."""
    strongest = press.trail[-1].peak if press.trail else 0
    return press.peak >= press.threshold and press.peak * 100 >= strongest * _PART
