"""One game between two players: who plays each side, the moves, the clock, and how it ended."""

from array import array

from pushboard.core.moves import PASS
from pushboard.core.opponents import FRIEND, PERSON
from pushboard.core.sides import BLACK, DRAW, ENDINGS, LETTERS, TIME, WHITE, other
from pushboard.modes.play.clock import Clock
from pushboard.modes.play.players import FarPerson
from pushboard.storage.saved_game import SavedGame, ending_of, note_of, numbers_in, player_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pushboard.core.rng import Random
    from pushboard.games.description import Description
    from pushboard.games.interface import Game
    from pushboard.storage.saved_game import Players

_MOST_CHANGES = 20  # of player, so that a save fits in one frame of the link
_SEVERAL = "several"  # the player of all that follows those


class Match:
    """Lights, reports and saves read its fields. Only its own methods change them, or its game."""

    def __init__(self, description: "Description", game: "Game", opponent: str) -> None:
        self.description = description
        self.game = game
        self.layout = description.first_position  # where New starts from
        self.opponent = opponent  # by its key
        self.step = description.step_of(opponent)  # of the board's search
        self.person = BLACK  # the person's side. Between friends, that of the first of them.
        self.tossed = False  # whether a coin toss gave them that side
        self.next_person: int | None = None  # their side in the next game, if they have chosen
        # In a return game: what the person and the opponent took in the first game.
        self.first_game: tuple[int, int] | None = None
        self.score: tuple[int, int] | None = None  # their half points before this game, in a series
        self.names = ("", "")  # the person's and the friend's
        self.far: FarPerson | None = None  # the friend, if they are not at the table
        self.clock: Clock | None = None
        self.next_control: tuple[int, int] | None = None  # seconds and increment, for new games
        self.offer: int | None = None  # the side that has offered a draw
        self.ending: tuple[int, str] | None = None  # an outcome that the moves do not give, and why
        self.undone: list[int] = []  # the next move to redo is last
        self.mover: str | None = None  # who chose the computer's last move
        self.last_move: str | None = None  # its text
        self._last_opponent: str | None = None  # the opponent when the last move was played
        self._players: Players = []
        self.practice = ""  # "1" for a host's exercise, which the library does not keep

    def computer(self) -> int | None:
        """The side that the computer plays, or None between friends."""
        return None if self.opponent == FRIEND else other(self.person)

    def absent(self) -> int | None:
        """The side that nobody at the table plays."""
        return self.computer() if self.far is None else other(self.person)

    def online(self) -> str:
        return "" if self.far is None else self.far.online

    def is_locked(self) -> bool:
        """An online game lasts until its server has said that it is over."""
        return self.ending is None and self.online() != ""

    def is_waiting(self) -> bool:
        """Whether the far player is needed, and out of reach."""
        return not (self.far is None or self.far.here_ms) and (
            self.is_locked() or not self.is_over()
        )

    def name_of(self, side: int) -> str:
        return "" if side == self.computer() else self.names[side != self.person]

    def level(self) -> str:
        """What the board's search plays at. In the laptop's place, it plays its best."""
        return self.description.level_at(self.step or self.description.top_step)

    def offers_return_game(self) -> bool:
        """Whether the same shuffle can be played again with the sides swapped."""
        is_first = self.description.tosses and self.first_game is None
        return is_first and self.opponent != FRIEND and self.is_over()

    def totals(self) -> "tuple[int, int]":
        """What the person and the opponent have taken, with the first game of two."""
        own, theirs = self.first_game or (0, 0)
        return own + self.game.taken(self.person), theirs + self.game.taken(other(self.person))

    def half_points(self) -> "tuple[int, int]":
        """The person's and the opponent's, with this game if it is over."""
        own, theirs = self.score or (0, 0)
        outcome = self.outcome()
        won = 1 if outcome == DRAW else 2 * (outcome == self.person)
        return (own + won, theirs + 2 - won) if outcome else (own, theirs)

    def outcome(self) -> int | None:
        """As a game's, or EMPTY if it was called off."""
        return self.game.outcome() if self.ending is None else self.ending[0]

    def is_over(self) -> bool:
        return self.ending is not None or self.game.outcome() is not None

    def has_begun(self) -> bool:
        """Whether it has gone further than an opening move by somebody who is not at the table."""
        opening = self.absent() == other(self.game.turn)
        return len(self.game.moves) > opening or bool(self.undone) or self.is_over()

    def is_far_turn(self) -> bool:
        return self.far is not None and self.game.turn != self.person and not self.is_over()

    def ticking(self) -> int | None:
        """The side whose clock runs. Only a server's runs on while the far player is away."""
        if self.clock is None or self.clock.paused or not self.game.moves or self.is_over():
            return None
        return None if self.is_waiting() and not self.online() else self.game.turn

    def is_computers_turn(self) -> bool:
        return self.game.turn == self.computer() and not self.is_over()

    def last_player(self, side: int) -> str:
        """Who made this side's last move, or else who is to play it."""
        played = len(self.game.moves)
        if played > (0 if side != self.game.turn else 1):
            return player_at(self._players, played - 1, side)
        last = self._last_opponent or self.opponent
        if self.is_over() and side != self.person and last != self.opponent:
            return last
        return PERSON if side == self.person else self.level() if self.step else self.opponent

    def restart(self, random: "Random") -> None:
        """Starts a new game like the last one. With the sides swapped, it is a rematch."""
        first_game = None
        is_rematch = self.is_over() and self.next_person == other(self.person)
        was_friend = (self._last_opponent or self.opponent) == FRIEND
        is_same_pair = was_friend == (self.opponent == FRIEND)
        score = self.half_points() if is_rematch and is_same_pair else None
        if is_rematch and self.description.tosses and self.first_game is None:
            first_game = self.totals()
            self.game.load(self.game.start)
        else:
            self.description.restart(self.game, self.layout, random)
        self.tossed = self.description.tosses and self.next_person is None
        self.person = BLACK + random.below(2) if self.tossed else self.next_person or self.person
        self._forget_moves()
        self.first_game, self.score = first_game, score

    def load(self, position: str, person: int | None = None, is_layout: bool = False) -> None:
        """Starts from this position. Raises MalformedError, and then changes nothing."""
        self.game.load(position)
        if is_layout or self.description.is_layout(self.game):
            self.layout = self.game.start
        self.person = person or self.next_person or self.person
        self._forget_moves()
        self.tossed = False

    def set_moves(self, start: str, moves: "Sequence[int]") -> None:
        """Gives the same match another line of legal moves."""
        self.game.load(start)
        self.game.replay(moves)
        self.undone.clear()
        self.ending = self.offer = self.last_move = None
        self._players = [(0, other(self.person), self.opponent)]

    def seat(self, side: int | None, online: str) -> None:
        """Gives this side to a far friend, or with None leaves both sides to the table."""
        if side == self.person:
            self.person, self.names = other(side), (self.names[1], self.names[0])
            self.first_game, self.score = _swapped(self.first_game), _swapped(self.score)
        if side and online:
            self._players, self.clock = [(0, side, FRIEND)], None
        self.far = None if side is None else FarPerson(online)
        self.tossed = False

    def hear_from_afar(self, here_ms: int) -> bool:
        """For how long the far player counts as within reach. True if they have come or gone."""
        if self.far is None:
            return False
        was_here, self.far.here_ms = self.far.here_ms > 0, max(0, here_ms)
        return was_here != (here_ms > 0)

    def name_players(self, names: "Sequence[str]") -> None:
        """Black's name and White's. Each then follows its player from side to side."""
        self.names = names[self.person == WHITE], names[self.person == BLACK]

    def mark_practice(self, is_practice: bool) -> None:
        self.practice = "1" if is_practice else ""

    def choose_control(self, control: "tuple[int, int] | None") -> None:
        self.next_control = control
        if not (self.has_begun() or self.online()):
            self.wind_clock(control)

    def wind_clock(self, control: "tuple[int, int] | None") -> None:
        self.clock = None if control is None else Clock(control[0], control[1])

    def set_times(self, left_ms: "Sequence[int]") -> None:
        if self.clock is not None:
            self.clock.left_ms = [0, left_ms[0], left_ms[1]]

    def pause(self, paused: bool) -> None:
        if self.clock is not None:
            self.clock.paused = paused

    def spend(self, elapsed_ms: int) -> None:
        if self.clock is not None:
            self.clock.spend(self.game.turn, elapsed_ms)

    def set_offer(self, side: int | None) -> None:
        self.offer = side

    def end(self, outcome: int, cause: str) -> None:
        self.ending, self.offer = (outcome, cause), None

    def reopen(self) -> bool:
        """Takes an ending back. After a loss on time, play goes on without a clock."""
        if self.ending is None:
            return False
        if self.ending[1] == TIME and not self.online():
            self.clock = None
        self.ending = self.next_person = None
        return True

    def choose_opponent(self, opponent: str) -> None:
        if opponent != FRIEND:
            self.far = self.offer = None
        self.opponent, self.step = opponent, self.description.step_of(opponent)

    def choose_step(self, step: int) -> None:
        self.opponent, self.step = self.description.key_of(step), step

    def swap_sides(self) -> int:
        """Returns the person's new side. After the game's end, it is for the next game."""
        if self.is_over():
            self.next_person = other(self.next_person or self.person)
            return self.next_person
        self.person = other(self.person)
        self.tossed = False
        return self.person

    def play(self, move: int, mover: str | None = None) -> None:
        """The move must be legal. `mover` says who chose it, if that was not a person."""
        self.last_move = self.game.move_text(move)
        self.mover = mover or self.mover
        self._last_opponent = self.opponent
        self.undone.clear()
        self._note_player(move, mover)
        if self.offer != self.game.turn and move != PASS:  # a move declines the other side's offer
            self.offer = None
        self._push(move)
        if self.offer and self.is_over():
            self.offer = None

    def note_last_move(self, move: int) -> None:
        """For a move that is about to be put back on the game."""
        self.last_move = self.game.move_text(move)

    def undo(self) -> bool:
        """Takes back a person's last move, and all after it. False if there is none."""
        game = self.game
        side = game.turn
        for count in range(1, len(game.moves) + 1):
            side = other(side)
            if side != self.absent() and game.moves[-count] != PASS:
                self._take_back(count)
                self.mover = self.last_move = self.next_person = self.offer = None
                return True
        return False

    def redo(self) -> bool:
        """The reverse of `undo`. False if there is nothing to put back."""
        game, undone = self.game, self.undone
        if self.ending or not undone:
            return False
        self._push(undone.pop())
        while undone and (game.turn == self.absent() or undone[-1] == PASS):
            self._push(undone.pop())
        self.mover = self.last_move = self.offer = None
        return True

    def to_saved(self) -> SavedGame:
        moves = array("H", self.game.moves) + array("H", self.undone[::-1])
        saved = SavedGame(self.layout, self.game.start, moves)
        saved.played = len(self.game.moves)
        saved.person, saved.mover, saved.opponent = self.person, self.mover, self._last_opponent
        saved.players = self._players[:]
        notes = saved.notes
        notes["practice"] = self.practice
        notes["person"], notes["friend"] = self.names
        for name, side in (("next", self.next_person), ("offer", self.offer)):
            if side:
                notes[name] = LETTERS[side]
        for name, numbers in (
            ("first", self.first_game),
            ("score", self.score),
            ("clock", self.clock and self.clock.numbers()),
            ("end", self.ending and (self.ending[0], ENDINGS.index(self.ending[1]))),
        ):
            if numbers:
                notes[name] = note_of(numbers)
        if self.opponent == FRIEND and moves and not self.is_over():
            notes["against"] = FRIEND
        if self.far is not None:
            notes["far"], notes["online"], notes["wish"] = "1", self.far.online, self.far.wish or ""
        return saved

    def restore(self, saved: SavedGame) -> None:
        """The reverse of `to_saved`. It stops before an illegal move. Raises MalformedError."""
        self.load(saved.layout)
        self.load(saved.start, saved.person)
        self.layout = saved.layout
        self.game.replay(saved.moves)
        self._take_back(len(self.game.moves) - saved.played)
        self.mover, self._last_opponent = saved.mover, saved.opponent
        self.ending = ending_of(saved)
        self._read_notes(saved.notes)
        if saved.players is not None:
            self._players = saved.players
        elif saved.moves:
            self._players = [(0, other(saved.person), saved.opponent or self.opponent)]

    def _read_notes(self, notes: "dict[str, str]") -> None:
        self.practice = notes.get("practice", "")
        self.names = notes.get("person", ""), notes.get("friend", "")
        self.next_person, self.offer = _side_in(notes, "next"), _side_in(notes, "offer")
        self.first_game, self.score = _pair_in(notes, "first"), _pair_in(notes, "score")
        self.far = FarPerson(notes.get("online", "")) if "far" in notes else None
        if self.far is not None or notes.get("against") == FRIEND:
            self.choose_opponent(FRIEND)
        if self.far is not None:
            self.far.wish = notes.get("wish") or None
        if not (self.game.moves or self.undone or self.ending or self.practice or self.online()):
            return  # it has not begun, so it keeps the clock of a new game
        self.clock = None
        if "clock" in notes:
            seconds, increment, black_ms, white_ms = numbers_in(notes["clock"])
            self.wind_clock((max(seconds, 1), increment))
            self.set_times((black_ms, white_ms))
            self.pause(True)  # the players may not be back yet

    def _player(self, mover: str | None) -> str:
        """Who is really making the present move."""
        if mover is None:
            return PERSON if self.game.turn == self.person else FRIEND
        return self.level() if mover == "board" else self.opponent

    def _note_player(self, move: int, mover: str | None) -> None:
        number, side = len(self.game.moves), self.game.turn
        self._players = players = [change for change in self._players if change[0] < number]
        name = self._player(mover) if len(players) < _MOST_CHANGES else _SEVERAL
        if move != PASS and name != player_at(players, number, side):
            players.append((number, side, name))

    def _push(self, move: int) -> None:
        if self.clock is not None:
            self.clock.press(self.game.turn)
        self.game.push(move)

    def _take_back(self, count: int) -> None:
        for _ in range(count):
            self.undone.append(self.game.pop())
            if self.clock is not None:
                self.clock.take_back(self.game.turn)

    def _forget_moves(self) -> None:
        self.undone.clear()
        self._players = []
        self.practice = ""
        self.first_game = self.score = self.offer = self.ending = None
        self.mover = self.last_move = self._last_opponent = self.next_person = None
        self.wind_clock(self.next_control)
        if self.online():
            self.far, self.names = None, ("", "")


def _side_in(notes: "dict[str, str]", name: str) -> int | None:
    return LETTERS.index(notes[name]) if notes.get(name) in ("b", "w") else None


def _pair_in(notes: "dict[str, str]", name: str) -> "tuple[int, int] | None":
    if name not in notes:
        return None
    own, theirs = numbers_in(notes[name])
    return own, theirs


def _swapped(pair: "tuple[int, int] | None") -> "tuple[int, int] | None":
    return pair and (pair[1], pair[0])
