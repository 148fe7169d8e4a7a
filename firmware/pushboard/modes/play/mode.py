"""Runs a match: what each key does, and when a chosen move is played."""

from pushboard.core.moves import NOT_NOW, PASS, UNDER_WAY, IllegalMoveError
from pushboard.core.opponents import DEFAULT_OPPONENT, FRIEND, LADDERS, OPPONENTS
from pushboard.core.pads import KEYS, key_pad
from pushboard.core.spaces import SPACES
from pushboard.drivers import piezo
from pushboard.games.kit import Kit
from pushboard.link.messages import MOST_SECONDS
from pushboard.modes.base import Mode
from pushboard.modes.play import invitation, lights
from pushboard.modes.play.match import Match
from pushboard.modes.play.saver import Saver
from pushboard.modes.play.turn import Turn
from pushboard.panel import effects, looks
from pushboard.panel.scene import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from pushboard.link.interface import MatchReply, Received, Report
    from pushboard.modes.play.coaching import Coaching
    from pushboard.modes.play.ladder import Ladder
    from pushboard.modes.play.menu import Menu
    from pushboard.modes.play.timekeeper import Timekeeper
    from pushboard.modes.services import Services
    from pushboard.storage.saved_game import SavedGame

_ANSWER_PAUSE_MS = 400  # an instant answer would blur into the move before it
_PASS_PAUSE_MS = 1200


class Play(Mode):
    keys = ("new", "undo", "hint") + OPPONENTS

    def __init__(self, name: str, services: "Services") -> None:
        super().__init__(name, services)
        self.kit = kit = Kit(name, services.workspace)
        opponent = services.settings.get("opponent", OPPONENTS, DEFAULT_OPPONENT)
        self.match = Match(kit.description, kit.game, opponent)
        self.match.choose_control(services.settings.get_pair("clock", MOST_SECONDS))
        self.menu: Menu | None = None
        self.has_news = False  # set it to have the match drawn again
        self._timekeeper: Timekeeper | None = None
        self._scene = services.scene
        self.saver = Saver(self.match, services.store, services.library)
        self._coaching: Coaching | None = None
        self._ladder: Ladder | None = None
        self._pause_ms = 0
        self._shown_laptop = (False, False)
        if self._wants_coach():
            self._load_coach()  # here, where a Pico's stack has the most room
        if not self.saver.resume():
            self._deal()
        if services.settings.get("ladder", LADDERS, None) and self.match.opponent != FRIEND:
            self._load_ladder()
        self._begin_turn(self._recall_last_move())

    def tap(self, pad: int) -> None:
        if self.menu is not None and pad <= key_pad(FRIEND):
            self.menu.tap(pad)
        elif pad < SPACES:
            self._tap_space(pad)
        else:
            self._press_key(KEYS[pad - SPACES], held=False)

    def hold(self, pad: int) -> None:
        if self.menu is not None and pad <= key_pad(FRIEND):
            self.menu.tap(pad)
        elif pad == key_pad(FRIEND):
            from pushboard.modes.play.menu import Menu

            self.leave()
            self.kit.gestures.reset()
            self._stay_with_friend()
            self.menu = Menu(self)
            self._pause(True)
        else:
            self._press_key(KEYS[pad - SPACES], held=True)

    def claims(self, pad: int, held: bool) -> bool:
        if pad == key_pad("game"):
            return not held and (self.menu is not None or self.is_locked())
        return self.is_locked() and pad != key_pad("hint")

    def is_locked(self) -> bool:
        return self.match.is_locked()

    def is_live(self) -> bool:
        far = self.match.far
        return self.match.ticking() is not None or (far is not None and far.here_ms > 0)

    def parts_in_hand(self) -> Kit | None:
        return self.kit if self.menu is None and self.turn.is_persons() else None

    def load(self, position: str, person: int | None, is_layout: bool = False) -> None:
        old = self.match.to_saved()
        self.match.load(position, person, is_layout)
        self.saver.set_aside(old, by_new=False)
        self._scene.restart()
        self._next_turn()

    def take_over(self, saved: "SavedGame") -> None:
        saved.layout = self.match.layout
        self.match.restore(saved)
        if saved.opponent and saved.opponent != self.match.opponent:
            self._choose_opponent(saved.opponent, swap_sides=False)
        self._next_turn()

    def steer(self, body: "Received") -> "MatchReply":
        from pushboard.modes.play.remote import steer

        return steer(self, body)

    def taps_for(self, move: str) -> "Iterator[int]":
        game = self.match.game
        wanted = game.parse_move(move)
        if wanted == PASS:
            return  # it plays itself
        if self.menu is not None:
            yield key_pad("game")
        self.turn.require_person()
        played = len(game.moves)
        while len(game.moves) == played:
            yield self.kit.gestures.next_tap(wanted)

    def advance(self, elapsed_ms: int) -> bool:
        match = self.match
        if match.far is not None:
            here_ms = match.far.here_ms - elapsed_ms if self.services.laptop.is_there() else 0
            self.has_news |= match.hear_from_afar(here_ms)
        if match.clock is not None:
            if self._timekeeper is None:
                from pushboard.modes.play.timekeeper import Timekeeper

                self._timekeeper = Timekeeper(self)
            self.has_news |= self._timekeeper.advance(match.clock, elapsed_ms)
        if self.menu is None:
            self.has_news |= self._advance_turn(elapsed_ms)
        has_news, self.has_news = self.has_news, False
        return has_news

    def _advance_turn(self, elapsed_ms: int) -> bool:
        self._pause_ms = max(0, self._pause_ms - elapsed_ms)
        turn, player = self.turn, self.turn.player
        if turn.collect_hint():
            self._scene.restart()
        elif player.move is not None and (self._pause_ms == 0 or player.hurried):
            self.services.piezo.play(piezo.ANSWER)
            self._play(player.move, player.source)
        elif turn.must_pass and self._pause_ms == 0:
            self._play(PASS)
        elif not (self._coaching is not None and self._coaching.take_news()):
            return self._laptop_has_changed()
        return True

    def busy(self) -> bool:
        if self.menu is not None:
            return False
        if self._coaching is not None and self._coaching.busy():
            return True
        return self.turn.must_pass or self.turn.seeks_hint() or self.match.is_computers_turn()

    def working(self) -> bool:
        if self.menu is not None:
            return False
        coaching = self._coaching
        return self.turn.chooser().working() or (coaching is not None and coaching.working())

    def work(self, nodes: int) -> int:
        chooser = self.turn.chooser()
        if self._coaching is not None:
            if not chooser.working():
                return self._coaching.work(nodes)
            self._coaching.give_way()
        return chooser.work(nodes)

    def draw(self) -> None:
        match = self.match
        if self.menu is not None:
            self.menu.draw()
            return
        self.kit.view.draw(self._scene, self.turn.hint, self.turn.marks_last_move)
        lights.draw_keys(self._scene, match, self.turn, self.services.laptop.can_think())
        lights.draw_strips(self._scene, match, self.turn)
        if self.saver.has_old_game() and self.turn.hint is None:
            self._scene.looks[key_pad("undo")] = looks.KEY_READY
        if self._coaching is not None:
            self._coaching.draw(self._scene)
        if self._invites():
            lights.invite(self._scene, self._coaching is not None)
        if match.clock or match.far or match.offer or match.score:
            from pushboard.modes.play import signals

            signals.draw(self._scene, match)
        if self._ladder is not None and len(match.game.moves) < match.person and not match.score:
            self._ladder.draw(self._scene)  # until the person's first move

    def fill_report(self, report: "Report") -> None:
        # Imported here, because a board that nobody asks should not spend memory on sentences.
        from pushboard.modes.play.report import fill_advice, fill_match

        fill_match(report, self.match, self.turn, self.kit, self.saver.has_old_game())
        report["ladder"] = None if self._ladder is None else self._ladder.use()
        if self.menu is not None:
            self.menu.fill_report(report)
        elif self._coaching is not None:
            fill_advice(report, self._coaching)
        elif self._invites() and report["prompt"].endswith(self.kit.gestures.prompt):
            report["prompt"] += "" if report["selected"] else " Or hold Coach for a lesson."

    def leave(self) -> None:
        self.turn.chooser().cancel()
        if self._coaching is not None:
            self._coaching.stop()
        if self.match.ticking():
            self.saver.save()

    def close_menu(self) -> None:
        if self.menu is not None:
            self.refresh()

    def refresh(self) -> None:
        """Begins the turn again, after the match was changed from outside."""
        self.has_news = True
        self._next_turn(self._recall_last_move())

    def conclude(self) -> None:
        """Shows an ending that no move has brought."""
        self.has_news = True
        self._scene.restart()
        self._announce()
        self._next_turn()

    def play_from_afar(self, move: int) -> None:
        self.services.piezo.play(piezo.ANSWER)
        self.kit.gestures.reset()
        self._pause(False)
        self._play(move)
        self.has_news = True

    def choose_control(self, control: "tuple[int, int] | None") -> None:
        self.match.choose_control(control)
        self.services.settings.set("clock", control and list(control))
        if self.menu is not None:
            self._pause(True)
        self.has_news = True

    def _pause(self, paused: bool) -> None:
        if not self.is_locked():
            self.match.pause(paused)

    def _invites(self) -> bool:
        is_early = len(self.match.game.moves) < invitation.INVITED_MOVES and not self.is_locked()
        return is_early and invitation.invites(self.services.settings, self.name)

    def _laptop_has_changed(self) -> bool:
        can_think = self.services.laptop.can_think()
        if can_think and not self._shown_laptop[0]:
            self.turn.laptop_is_back = True
        laptop = (can_think, self.turn.standing_in())
        changed, self._shown_laptop = laptop != self._shown_laptop, laptop
        return changed

    def _tap_space(self, space: int) -> None:
        self._pause(False)
        self.turn.tap(space)
        if self.turn.player.move is None:
            self.kit.view.follow(self._scene)
        else:
            self._play(self.turn.player.move)

    def _press_key(self, key: str, held: bool) -> None:
        if self.match.online() and (key == "undo" or self.is_locked()):
            raise IllegalMoveError("This is off in an online game", (), NOT_NOW)
        self.close_menu()
        if key == "new":
            self.new_game(held)
        elif key == "undo":
            self._undo_or_redo(undo=not held)
        elif key == "hint":
            self.turn.ask_for_hint()
        elif key == "coach":
            self._toggle_coach()
        else:
            self._choose_opponent(key, swap_sides=held)

    def new_game(self, gives_up: bool = False) -> None:
        if self.match.game.moves and not self.match.is_over() and not gives_up:
            raise IllegalMoveError("A game is under way: hold New to give it up", (), UNDER_WAY)
        if self._ladder is not None:
            self._ladder.give_up(self.match)
        old = self.match.to_saved()
        self._deal()
        self.saver.set_aside(old, by_new=True)
        self._next_turn()

    def _deal(self) -> None:
        match, view = self.match, self.kit.view
        match.restart(self.services.random)
        self.kit.gestures.reset()
        view.deal(self._scene)
        if match.tossed and match.absent() is not None:
            effects.toss(self._scene, match.person, view.pieces())

    def _undo_or_redo(self, undo: bool) -> None:
        if undo and self.kit.gestures.take_back():
            return
        if not (self.saver.undo() if undo else self.match.redo()):
            word = "undo" if undo else "redo"
            raise IllegalMoveError(f"There is nothing to {word}", (), NOT_NOW)
        if self._ladder is not None:
            self._ladder.follow(self.match, self._scene, self.saver.has_old_game(), after_undo=True)
        self._next_turn(self._recall_last_move())

    def _choose_opponent(self, opponent: str, swap_sides: bool) -> None:
        match = self.match
        is_same = opponent == match.opponent
        # A "move now" that comes too late must not put the key's level in the step's place.
        is_in_play = match.is_computers_turn() or (match.has_begun() and not match.is_over())
        if is_same and not swap_sides and (self._ladder is None or is_in_play):
            self.turn.player.hurry()
            return
        if not (is_same and swap_sides):  # a change of sides keeps the step
            self._set_opponent(opponent)
        if swap_sides:
            lights.show_side(self._scene, match.swap_sides(), self.kit.view.pieces())
        self._next_turn()

    def _set_opponent(self, opponent: str) -> None:
        self.match.choose_opponent(opponent)
        self.services.settings.set("opponent", opponent)
        self._ladder = None
        if self.services.settings.get("ladder", LADDERS, None):
            self.services.settings.set("ladder", None)

    def _stay_with_friend(self) -> None:
        """Friends who go on with their game overrule a level that was chosen in another."""
        chosen = self.services.settings.get("opponent", OPPONENTS, None)
        if self.match.opponent == FRIEND and chosen != FRIEND:
            self._set_opponent(FRIEND)

    def _toggle_coach(self) -> None:
        description = self.kit.description
        if not description.has_coach:
            raise IllegalMoveError(f"{description.title} has no coach", (), NOT_NOW)
        self.services.settings.set("coach", self._coaching is None)
        self._restart_coaching()

    def _wants_coach(self) -> bool:
        is_on = self.services.settings.get("coach", (True, False), False)
        return is_on and self.kit.description.has_coach and not self.is_locked()

    def _load_coach(self) -> None:
        from pushboard.modes.play.coaching import Coaching

        self._coaching = Coaching(self.kit, self.services.laptop)

    def _load_ladder(self) -> None:
        from pushboard.modes.play.ladder import Ladder

        self._ladder = Ladder(self.kit.description, self.services.settings)

    def _restart_coaching(self) -> None:
        if self._coaching is not None:
            self._coaching.stop()
        if not self._wants_coach():
            self._coaching = None
        elif self._coaching is None:
            self._load_coach()
        if self._coaching is not None and self.turn.is_persons():
            self._coaching.start()

    def _play(self, move: int, mover: str | None = None) -> None:
        is_others = mover is not None or (self.match.is_far_turn() and move != PASS)
        self._scene.restart()
        self.kit.view.slide(self._scene, move)
        if mover is not None:
            self.saver.save_redo_moves()
        self.match.play(move, mover)
        if not is_others and move != PASS:
            self.saver.forget_replaced()
        if len(self.match.game.moves) >= invitation.KNOWN_AFTER_MOVES:
            invitation.stop_inviting(self.services.settings, self.name)
        self._announce()
        laptop_is_back = self.turn.laptop_is_back and self.turn.player.standing_in
        self._next_turn(marks_last_move=is_others)
        self.turn.laptop_is_back = laptop_is_back

    def _announce(self) -> None:
        lights.announce(self._scene, self.match)
        if self.match.is_over():
            self.services.piezo.play(piezo.FANFARE)

    def _recall_last_move(self) -> bool:
        """Has the match and the view learn a last move that they did not see. False if none."""
        game = self.match.game
        if not game.moves:
            return False
        move = game.pop()
        self.match.note_last_move(move)
        self.kit.gestures.reset()
        self.kit.view.slide(Scene(), move)
        game.push(move)
        return True

    def _next_turn(self, marks_last_move: bool = False) -> None:
        self.turn.chooser().cancel()
        if self.menu is None:
            self._stay_with_friend()
        else:
            self.menu = None
            self._pause(False)
            if self.services.settings.get("ladder", LADDERS, None):
                self._load_ladder()
        self._begin_turn(marks_last_move)

    def _begin_turn(self, marks_last_move: bool = False) -> None:
        if self.match.far and self.services.settings.get("opponent", OPPONENTS, None) != FRIEND:
            self._set_opponent(FRIEND)  # so that the computer never takes over from them
        if self._ladder is not None:
            self._ladder.follow(self.match, self._scene, self.saver.has_old_game())
            self.match.choose_step(self._ladder.step())
        self.turn: Turn = Turn(self.match, self.kit, self.services, marks_last_move)
        pause_ms = _PASS_PAUSE_MS if self.turn.must_pass else _ANSWER_PAUSE_MS
        self._pause_ms = max(pause_ms, self._scene.cues_left_ms())
        self._restart_coaching()
        self.saver.save()
