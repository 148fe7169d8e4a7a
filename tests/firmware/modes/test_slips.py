"""No gesture destroys anything: a slip costs one Undo, and a tap on Game leaves any mode."""

import pytest

from pushboard.games.marble.rules import Game
from support.playing import WINNING_PUSH, colours_of, film, tap

TEN_EACH = "A1 A1 A2 A2 A3 A3 A4 A4 I5 I6 I7 I8"  # taps that empty four spaces of each side
FIELDS = ("mode", "game", "position", "moves_played", "person")


def game_on(board):
    shown = board.show()
    return {field: shown[field] for field in FIELDS}


def under_way(board):
    """Two moves between friends, and one to redo."""
    tap(board, "friend A1 D4 I5 F5 A5 D5 undo")
    assert board.show()["moves_played"] == 2
    return game_on(board)


def breathes_green(board, key):
    colours = colours_of(film(board, 0.6), key)
    return len(colours) > 4 and all(red == 0 and green > blue for red, green, blue in colours)


def test_undo_brings_a_replaced_game_back_whole_after_stray_taps_and_a_power_cut(
    make_board, runtime
):
    board = make_board(runtime)
    board.position("german-daisy")
    layout = board.show()["position"]
    board.hold("easy")
    board.settle()
    tap(board, "friend")
    for move in ("c5c4", "b1a1"):
        board.move(move)
    redone = board.show()["position"]
    board.tap("undo")
    old = game_on(board)

    board.position("standard")
    assert "Undo brings the old game back" in board.show()["prompt"]
    tap(board, "new C3 I9 E1 new")
    board.settle()
    board.power_cycle()
    board.tap("undo")
    assert game_on(board) == old
    board.hold("undo")
    assert board.show()["position"] == redone
    assert tap(board, "easy")["person"] == "w"
    board.tap("friend")
    board.hold("new")
    assert board.show()["position"] == layout


def test_each_way_to_replace_a_game_can_be_undone_until_a_person_moves(board):
    old = under_way(board)
    board.hold("new")
    board.tap("undo")
    assert game_on(board) == old
    tap(board, "setup setup setup new undo")
    assert game_on(board) == old

    tap(board, "undo undo new undo")
    board.hold("undo")
    board.hold("undo")
    assert game_on(board) == old, "the moves to redo came back"

    board.position(WINNING_PUSH)
    assert tap(board, "new undo")["position"] == WINNING_PUSH
    board.tap("undo")
    assert game_on(board) == old
    assert board.show()["games_kept"] == 1

    board.hold("new")
    assert tap(board, "A1 D4 undo undo")["refused"] == "There is nothing to undo"


def test_a_new_deal_and_the_computers_first_move_do_not_use_up_the_way_back(board):
    tap(board, "game friend hint")
    board.settle()
    board.move(board.show()["hint"])
    old = board.show()["position"]
    board.hold("new")
    tap(board, "new new easy")
    if not board.show()["thinking"] and board.show()["moves_played"] == 0:
        board.hold("easy")
    board.settle()
    assert board.show()["moves_played"] == 1
    assert tap(board, "undo")["position"] == old


def test_game_breathes_green_in_each_mode_and_leaves_it_with_the_game_as_it_was(board):
    old = under_way(board)
    assert not breathes_green(board, "game")
    for enter, key in ((board.tap, "setup"), (board.hold, "coach"), (board.hold, "setup")):
        enter(key)
        board.settle()
        assert board.show()["mode"] != "marble"
        assert breathes_green(board, "game"), key
        board.tap("game")
        assert game_on(board) == old
    for seconds in (0.3, 4):  # in the colours, and in the noise survey
        board.hold("setup")
        board.wait(seconds)
        board.tap("game")
        assert game_on(board) == old
    board.settle()
    assert not [name for name in board.files() if name.startswith("calibration")]

    board.hold("coach")
    board.hold("new")
    assert game_on(board) == old, "in the lesson, New says 'leave'"


def test_a_position_from_set_up_is_played_by_a_hold_too_and_new_returns_to_it(board):
    made = tap(board, f"friend setup {TEN_EACH}")["position"]
    assert (made.count("b"), made.count("w")) == (11, 10)  # one `b` says who moves
    board.hold("new")
    assert tap(board, "new")["position"] == made
    board.move("c3d4")
    board.settle()
    board.power_cycle()
    board.hold("new")
    assert board.show()["position"] == made


def test_no_slip_in_set_up_loses_a_position(board):
    made = tap(board, f"setup {TEN_EACH}")["position"]
    for slip in ("hint", "setup", "hint hint", "setup setup hint", "hint E5"):
        shown = tap(board, f"{slip} undo")
        assert (shown["mode"], shown["position"]) == ("setup", made), slip
    assert tap(board, "undo")["mode"] == "marble"
    board.settle()
    board.power_cycle()
    assert "Hold Undo" in tap(board, "setup")["prompt"]
    board.hold("undo")
    assert board.show()["position"] == made


def test_set_up_shows_the_game_that_it_would_replace(board):
    old = under_way(board)
    assert tap(board, "game setup")["spaces"] == old["position"][:61]
    assert tap(board, "game")["mode"] == "penny"
    tap(board, "setup new undo")
    assert game_on(board) == old


@pytest.mark.parametrize("choose", [lambda b: b.tap("easy"), lambda b: b.choose_step(2)])
def test_the_computer_never_moves_in_two_friends_game_unasked(board, choose):
    before = tap(board, "friend A1 D4")
    board.tap("game")
    choose(board)
    tap(board, "game game")
    board.settle()
    assert (board.show()["position"], board.show()["opponent"]) == (before["position"], "friend")
    assert tap(board, "game")["opponent"] == "easy"  # to pass through changes nothing
    tap(board, "game game")
    board.hold("friend")
    tap(board, "game")
    board.hold("new")
    choose(board)
    tap(board, "undo")
    board.settle()
    assert (board.show()["position"], board.show()["opponent"]) == (before["position"], "friend")
    board.tap("easy")
    board.settle()
    board.power_cycle()
    assert (board.show()["moves_played"], board.show()["opponent"]) == (2, "easy")


def test_new_after_a_change_of_colour_only_leaves_set_up(board):
    before = under_way(board)
    tap(board, "setup easy new")
    assert game_on(board) == before


def test_a_level_after_holding_friend_is_chosen_with_the_same_side(board):
    board.hold("friend")
    board.tap("medium")
    shown = board.show()
    assert (shown["mode"], shown["opponent"], shown["person"]) == ("marble", "medium", "b")


def test_holding_friend_changes_neither_the_opponent_nor_the_side(board):
    board.hold("friend")
    assert tap(board, "game")["opponent"] == "easy"
    assert tap(board, "easy")["person"] == "b"


def test_a_finished_game_never_changes_and_a_held_level_is_for_the_next(board):
    board.position(WINNING_PUSH)
    board.move("e7e8")
    board.settle()
    won = game_on(board)
    board.hold("easy")
    assert "again as White" in board.show()["prompt"]
    board.settle()
    board.power_cycle()
    assert (game_on(board), board.show()["players"]) == (won, ["person", "easy"])
    assert tap(board, "new")["person"] == "w"


@pytest.mark.parametrize(
    ("taps", "reason"),
    [
        ("C3 C4 C5 D4", "A group aims from C5, the marble that you tapped last: tap D5 or D6"),
        ("C5 C4 C3 D6", "A group aims from C3, the marble that you tapped last: tap D4"),
        ("B1 B2 B3 C1", "A sideways move needs empty spaces, and never pushes"),
        ("C3 C4 E5", "E5 is too far: marbles move one space"),
    ],
)
def test_a_refusal_beside_a_group_gives_the_true_reason(board, taps, reason):
    assert tap(board, taps)["refused"] == reason


@pytest.mark.parametrize("thinks_first", [True, False])
def test_expert_is_shown_as_back_once_the_cable_is(board, thinks_first):
    board.tap("expert")
    board.move("a1b2")
    if thinks_first:
        board.settle()
    assert board.show()["standing_in"]
    board.plug_engine(lambda position: position.legal_moves()[0])
    board.wait(0.5)
    board.settle()
    assert (board.show()["moves_played"], board.show()["standing_in"]) == (2, False)


def test_a_level_that_is_touched_with_moves_to_redo_does_not_lose_them(board):
    old = under_way(board)
    board.hold("easy")
    board.settle()
    board.power_cycle()
    assert board.show()["moves_played"] == 3
    shown = tap(board, "undo")
    assert (shown["position"], shown["person"]) == (old["position"], "b")
    board.tap("friend")
    board.hold("undo")
    assert (board.show()["spaces"][4], board.show()["games_kept"]) == (".", 0)


def test_a_swipe_from_the_middle_of_a_group_goes_its_own_way(board):
    tap(board, "friend C3 C4 C5")
    board.swipe("C4", "D5")  # D5 is also lit, as the target of the other sideways move
    assert board.show()["last_move"] == "c3c5d4"


def test_a_swipe_selects_nothing_in_a_solved_puzzle(board):
    shown = tap(board, "game game")
    while shown["puzzle"]["goal"] == "win":  # after which White has no move
        shown = tap(board, "new")
    board.move(tap(board, "hint")["hint"])
    board.settle()
    game = Game(board.show()["position"])
    text = next(text for text in map(game.move_text, game.legal_moves()) if len(text) == 4)
    board.swipe(text[:2], text[2:])
    assert (board.show()["status"], board.show()["selected"]) == ("Solved", [])


@pytest.mark.parametrize("way_out", ["setup", "new"])
def test_leaving_the_self_test_by_a_hold_calibrates_nothing(board, way_out):
    board.hold("setup")
    board.settle()
    board.hold(way_out)
    board.settle()
    assert board.show()["mode"] == "marble"
    assert not [name for name in board.files() if name.startswith("calibration")]
