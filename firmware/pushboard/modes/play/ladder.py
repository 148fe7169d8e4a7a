"""The step that the computer plays in one game. Only a board that uses the ladder loads this."""

from pushboard.core.opponents import AUTO, FIXED, LADDERS
from pushboard.core.pads import STRIP_LENGTH, strip_light
from pushboard.core.sides import BLACK, DRAW, other
from pushboard.panel import looks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pushboard.games.description import Description
    from pushboard.modes.play.match import Match
    from pushboard.panel.scene import Scene
    from pushboard.storage.settings import Settings

# How far each of the first games moves a ladder of sixteen steps. Later games move it by one.
_STRIDES = (4, 3, 2)
_MOST_STEPS = 2 * STRIP_LENGTH
_NUMBERS = tuple(range(_MOST_STEPS + 1))
_CLEAR_LEAD = 2  # a game that is given up so far behind counts as lost
_OLD_STEP_MS = 1024
_CLIMB_MS = 3072
_LATEST_START_MS = 5000  # a scene's cues end within 8 s


class Ladder:
    """It keeps all in the settings, under the game's name, so a power cut loses nothing."""

    def __init__(self, description: "Description", settings: "Settings") -> None:
        self._description = description
        self._settings = settings

    def use(self) -> str | None:
        """One of LADDERS, or None while a key chooses the opponent."""
        return self._settings.get("ladder", LADDERS, None)

    def is_auto(self) -> bool:
        return self.use() == AUTO

    def step(self) -> int:
        """Until one is chosen or found, it is Medium's."""
        step = self._get(AUTO if self.is_auto() else FIXED) or self._description.level_steps[1]
        return min(step, self._description.top_step)

    def choose(self, step: int | None) -> None:
        """None has the board find the person's level, going on from what it knows."""
        if step:
            self._set(FIXED, step)
        self._settings.set("ladder", FIXED if step else AUTO)
        self._settings.set("opponent", self._description.key_of(self.step()))

    def follow(
        self, match: "Match", scene: "Scene", has_old_game: bool, after_undo: bool = False
    ) -> None:
        """Counts a game as it ends. Undo takes the count back, also that of a replaced game."""
        if not self.is_auto():
            return
        before, aside = self._get("before"), self._get("aside")
        if aside and not has_old_game:
            self._set("aside", 0)
            if after_undo:
                before = aside
                self._set("before", before)
        if before and not match.is_over():
            self._set("before", 0)
            if after_undo:
                self._set(AUTO, before)
                self._set("games", max(self._get("games") - 1, 0))
            elif has_old_game and not aside:
                self._set("aside", before)
        elif not before and match.is_over() and match.game.moves and self._counts(match):
            before, outcome = self.step(), match.outcome()
            self._move(0 if outcome == DRAW else 1 if outcome == match.person else -1)
            self._show_climb(scene, before)

    def give_up(self, match: "Match") -> None:
        behind = match.game.taken(other(match.person)) - match.game.taken(match.person)
        is_under_way = match.has_begun() and not match.is_over()
        if behind >= _CLEAR_LEAD and is_under_way and self._counts(match):
            self._move(-1)

    def draw(self, scene: "Scene") -> None:
        """Black's strip counts steps 1 to 8, and White's goes on to 16."""
        for light in _lights(self.step()):
            scene.looks[light] = looks.KEY_BUSY if self.is_auto() else looks.KEY_ON

    def _counts(self, match: "Match") -> bool:
        level = self._description.level_at(self.step())
        is_ours = match.last_player(other(match.person)) == level
        return self.is_auto() and is_ours and not match.practice

    def _move(self, direction: int) -> None:
        games, top = self._get("games"), self._description.top_step
        stride = max(1, _STRIDES[games] * (top + 1) // _MOST_STEPS) if games < len(_STRIDES) else 1
        self._set("before", self.step())
        self._set(AUTO, max(1, min(self.step() + direction * stride, top)))
        self._set("games", min(games + 1, _MOST_STEPS))

    def _show_climb(self, scene: "Scene", before: int) -> None:
        """The old step, and then the steps that were won in green, or lost in red."""
        start_ms, step = min(scene.cues_left_ms(), _LATEST_START_MS), self.step()
        end_ms = start_ms + _CLIMB_MS
        scene.cue_each(_lights(_MOST_STEPS), looks.DARK, start_ms, end_ms)
        scene.cue_each(_lights(before), looks.KEY_ON, start_ms, end_ms)
        changed = _lights(max(before, step))[min(before, step) :]
        look = looks.WAY_OUT if step > before else looks.REFUSED
        scene.cue_each(changed, look, start_ms + _OLD_STEP_MS, end_ms)

    def _get(self, field: str) -> int:
        return self._settings.get(f"{self._description.name}.{field}", _NUMBERS, 0)

    def _set(self, field: str, number: int) -> None:
        self._settings.set(f"{self._description.name}.{field}", number)


def _lights(count: int) -> bytes:
    return bytes([strip_light(BLACK, place) for place in range(count)])
