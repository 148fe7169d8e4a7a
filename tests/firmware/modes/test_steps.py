"""The ladder: choosing a step, finding the person's level, and Push a Penny's return game."""

import pytest

from marblepush.sim.errors import SimulatorError
from pushboard.games import new_game
from support.playing import WINNING_PUSH, position, strip, tap

LOSING = position("E9", "E7 E8", turn="w", counts=(9, 14))
TWO_BEHIND = position("E5", "G5", counts=(12, 14))


def lit_steps(shown):
    lights = strip(shown, "black") + strip(shown, "white")
    return sum(light == lights[0] for light in lights)


def win(board):
    board.position(WINNING_PUSH)
    board.move("e7e8")
    return board.show()["step"]


def lose(board):
    board.position(LOSING)
    board.settle()
    assert board.show()["result"] == "w"
    return board.show()["step"]


def test_a_step_is_chosen_on_the_board_and_kept(make_board, runtime):
    board = make_board(runtime=runtime)
    assert board.show()["step"] == 1
    board.hold("friend")
    assert tap(board, "C1")["refused"]
    tap(board, "F5")
    board.wait(2)
    assert board.show()["menu"]  # so a late tap on Game opens no other game
    tap(board, "game")
    board.settle()
    shown = board.show()
    assert (shown["mode"], shown["step"], shown["opponent"]) == ("marble", 12, "hard")
    assert lit_steps(shown) == 12
    board.power_cycle()
    board.hold("hard")
    board.settle()
    shown = board.show()
    assert (shown["step"], shown["person"], shown["players"][0]) == (12, "w", "step-12")
    assert tap(board, "hard")["step"] == 8
    assert tap(board, "friend")["step"] is None


def test_the_board_finds_a_level_and_follows_it_through_undo_and_a_power_cut(board):
    board.choose_step("auto")
    assert (board.show()["step"], win(board)) == (6, 10)
    assert tap(board, "undo")["step"] == 6
    board.hold("undo")
    board.wait(1)
    board.power_cycle()
    assert board.show()["step"] == 10
    assert [lose(board), win(board), win(board), lose(board)] == [7, 9, 10, 9]
    board.position(TWO_BEHIND)
    board.move("e5e6")
    board.hold("new")
    assert board.show()["step"] == 8
    board.choose_step(3)
    assert win(board) == 3
    board.choose_step("auto")
    assert board.show()["step"] == 8


def test_a_late_move_now_keeps_the_step(board):
    board.choose_step(9)
    board.move("a1b2")
    board.settle()
    assert [tap(board, key)["step"] for key in ("hard", "medium")] == [9, 6]


@pytest.mark.parametrize("resigns", [False, True])
def test_undo_after_a_slip_on_new_brings_the_level_back_too(board, resigns):
    board.choose_step("auto")
    board.position(TWO_BEHIND)
    board.move("e5e6")
    if resigns:
        board.resign()
    board.hold("new")
    board.hold("new")
    board.wait(1)
    board.power_cycle()
    assert board.show()["step"] == 2
    if resigns:
        assert tap(board, "undo")["step"] == 2
    assert tap(board, "undo")["step"] == 6
    assert win(board) == 10


def test_a_clock_does_not_hide_the_eighth_step(board):
    board.set_clock("5+3")
    for step in (7, 8):
        board.choose_step(step)
        assert lit_steps(board.show()) == step


def test_push_a_penny_has_its_own_steps_and_a_return_game(board):
    tap(board, "game")
    with pytest.raises(SimulatorError, match="must be 1 to 7 or auto"):
        board.choose_step(8)
    board.choose_step(1)
    board.settle()
    tap(board, "friend")
    board.hold("new")
    first = tap(board, "easy")
    taken = play_out(board)
    assert "Hold Easy" in board.show()["prompt"]
    board.hold("easy")
    second = tap(board, "new")
    assert second["position"] == first["position"]
    assert {first["person"], second["person"]} == {"b", "w"}
    board.wait(1)
    board.power_cycle()
    own, theirs = map(sum, zip(taken, play_out(board), strict=True))
    assert f"you have {own}, and the computer {theirs}" in board.show()["status"]
    assert tap(board, "new")["position"] != first["position"]


def play_out(board):
    """Plays the first legal move each time. Returns what the person and the computer took."""
    board.settle()
    while (shown := board.show())["result"] is None:
        game = new_game("penny", shown["position"])
        moves = [game.move_text(move) for move in game.legal_moves()]
        for move in moves:
            try:
                board.move(move)
                break
            except SimulatorError:  # the position's text does not show a ban
                pass
        board.settle()
    return shown["taken"] if shown["person"] == "b" else shown["taken"][::-1]
