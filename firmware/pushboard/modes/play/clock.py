"""A game clock with increment. It is told who has used time, and knows nothing of the game."""

from pushboard.core.sides import BLACK, WHITE
from pushboard.link.messages import MOST_CLOCK_MS


class Clock:
    def __init__(self, seconds: int, increment: int) -> None:
        self.control = seconds, increment
        self.left_ms = [0, 1000 * seconds, 1000 * seconds]  # by side
        self.turn_ms = 0  # used since the last move
        self.paused = False

    def spend(self, side: int, elapsed_ms: int) -> None:
        used_ms = min(elapsed_ms, self.left_ms[side])
        self.left_ms[side] -= used_ms
        self.turn_ms += used_ms

    def press(self, side: int) -> None:
        """This side has moved."""
        self.left_ms[side] = min(self.left_ms[side] + 1000 * self.control[1], MOST_CLOCK_MS)
        self.turn_ms = 0

    def take_back(self, side: int) -> None:
        """Undoes the increment of this side's move, but leaves it a second."""
        left_ms = self.left_ms[side]
        self.left_ms[side] = max(left_ms - 1000 * self.control[1], min(left_ms, 1000))

    def numbers(self) -> "tuple[int, ...]":
        return self.control + (self.left_ms[BLACK], self.left_ms[WHITE])
