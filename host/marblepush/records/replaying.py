"""Plays written moves from one start, as far as they are legal."""

from collections import Counter
from dataclasses import dataclass, field

from marblepush.common.positions import Start
from marblepush.records.record import plain
from marblepush.records.sheet import Sheet, Written
from pushboard.core.moves import OUT_OF_TURN, PASS, IllegalMoveError, MalformedError
from pushboard.core.sides import SIDE_NAMES, WHITE
from pushboard.games.about import About, about
from pushboard.games.interface import Game

_SHOWN_LETTERS = 20


@dataclass
class Replay:
    game: Game
    facts: About
    positions: list[str]  # the start, and the position after each move
    moves: list[str] = field(default_factory=list)
    spellings: list[tuple[Written, frozenset[str]]] = field(default_factory=list)
    unwritten: list[int] = field(default_factory=list)  # the indexes of passes that were left out
    fault: str | None = None

    def notation(self) -> str:
        """That which fits most moves. Most games have only one, with no name."""
        fits: Counter[str] = Counter()
        for names, moves in Counter([names for _, names in self.spellings]).items():
            fits.update(dict.fromkeys(names, moves))
        return max(self.facts.notations, key=lambda name: fits[name]) if fits else ""

    def strays(self) -> list[Written]:
        """The moves that are legal only in another notation than the rest."""
        notation = self.notation()
        return [written for written, names in self.spellings if names and notation not in names]


def replay(sheet: Sheet, start: Start) -> Replay:
    facts = about(start.game)
    return play_on(sheet, facts.follow(start.position), facts)


def play_on(sheet: Sheet, game: Game, facts: About) -> Replay:
    """Leaves `game` after the last move that is legal."""
    played = Replay(game, facts, [game.text()])
    for index, written in enumerate(sheet.moves):
        try:
            _play(played, written)
        except (MalformedError, IllegalMoveError) as error:
            # A lone word just above was more likely this side's move than a heading.
            remark = sheet.remarks.get(index)
            out_of_turn = remark is not None and getattr(error, "code", None) == OUT_OF_TURN
            played.fault = _fault(played, remark if remark and out_of_turn else written, error)
            if jump := sheet.misnumbering(within=index + 1):
                played.fault += f". {jump}"
            break
    return played


def _play(played: Replay, written: Written) -> None:
    game = played.game
    if not written.well_formed:
        raise MalformedError
    try:
        move, names = played.facts.parse_written(game, written.text)
    except IllegalMoveError:
        if game.legal_moves() != [PASS]:
            raise
        played.unwritten.append(len(played.moves))
        _push(played, PASS)  # which no other notation writes
        move, names = played.facts.parse_written(game, written.text)
    _push(played, move)
    played.spellings.append((written, names))


def _push(played: Replay, move: int) -> None:
    game, notations = played.game, played.facts.notations
    text = played.facts.move_in(move, notations[0]) if notations else game.move_text(move)
    game.push(move)
    played.moves.append(text)
    played.positions.append(game.text())


def _fault(played: Replay, written: Written, error: ValueError) -> str:
    game, done = played.game, len(played.moves)
    white_began = (game.turn == WHITE) != (done % 2 == 1)
    pair = (done + white_began) // 2 + 1
    place = f"line {written.line}, move {done + 1} ({SIDE_NAMES[game.turn]}'s in pair {pair})"
    text = plain(written.text)[:_SHOWN_LETTERS]
    if not written.well_formed:
        return f"{place}: {_why_malformed(game, text)}"
    if isinstance(error, MalformedError):
        return f"{place}: {error}"
    if game.moves_left() == 0:
        return f"{place}: {text} is illegal. The game is over: it has reached its limit of moves"
    return f"{place}: {text} is illegal. {error}"


def _why_malformed(game: Game, text: str) -> str:
    if text.isalpha():
        return f"{text!r} is not a move: a comment goes in {{braces}}"
    try:
        game.parse_move(text)
    except MalformedError as error:
        return str(error)
    except IllegalMoveError:
        pass
    return f"{text!r} is not a move"
