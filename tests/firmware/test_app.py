"""The board as its player sees it: lights, touches and time."""

import pytest

from pushboard.core.spaces import SPACES, space_name
from support.link import choice_in
from support.playing import (
    PUSH_OFF,
    WINNING_PUSH,
    colours_of,
    film,
    lit_spaces,
    position,
    strip,
    tap,
)

DARK = [0, 0, 0]
DAY_S = 24 * 3600


def occupied(shown):
    return {space_name(space) for space in range(SPACES) if shown["spaces"][space] != "."}


def brightness(shown):
    return sum(map(sum, shown["lights"].values()))


def test_black_is_blue_white_is_a_brighter_amber_and_dark_is_empty(board):
    board.settle()
    shown = board.show()
    blue, amber = shown["lights"]["A1"], shown["lights"]["I9"]
    assert blue[2] > blue[1] >= blue[0]
    assert amber[0] > amber[1] > amber[2]
    assert sum(amber) > 1.5 * sum(blue)
    assert lit_spaces(shown) == occupied(shown)


def test_a_selection_lights_its_targets_and_nothing_else(board):
    shown = tap(board, "C3")
    assert lit_spaces(shown) == occupied(shown) | {"C2", "C6", "D3", "D4"}
    assert sum(shown["lights"]["C3"]) > 3 * sum(shown["lights"]["C4"])


def test_the_strip_of_the_player_to_move_glows(board):
    board.tap("friend")
    for move, glowing, dark in (("a1b2", "white", "black"), ("i5h5", "black", "white")):
        board.move(move)
        board.settle()
        assert DARK not in strip(board.show(), glowing)
        assert strip(board.show(), dark) == [DARK] * 8


def test_marbles_slide(board):
    board.tap("friend")
    board.tap("A1")
    board.press("D4")
    board.wait(0.1)
    board.release("D4")
    frames = film(board, 1)
    dimmest = [min(range(len(frames)), key=lambda at: sum(frames[at][s])) for s in ("C3", "B2")]
    assert 0 < dimmest[0] < dimmest[1]
    assert len(colours_of(frames, "B2")) > 3


def test_a_pushed_off_marble_travels_round_the_rim_to_the_strip(board):
    board.tap("friend")
    board.position(PUSH_OFF)
    board.move("e7e8")
    frames = film(board, 1.5)
    route = ("C7", "B6", "A5", "A4", "black1")
    brightest = [max(range(len(frames)), key=lambda at: sum(frames[at][s])) for s in route]
    assert brightest == sorted(set(brightest))
    board.settle()
    shown = board.show()
    assert strip(shown, "black") == [shown["lights"]["I9"]] + [DARK] * 7


def test_the_computers_move_stays_marked_until_a_marble_is_touched(board):
    board.move("a1b2")
    board.settle()
    board.wait(20)
    marked = board.show()["last_spaces"]
    frames = film(board, 2)
    plain = [name for name in occupied(board.show()) if len(colours_of(frames, name)) == 1]
    assert set(marked) & occupied(board.show()) == occupied(board.show()) - set(plain) != set()
    tap(board, "B1 B1")
    board.settle()
    assert lit_spaces(board.show()) == occupied(board.show())
    assert all(len(colours_of(film(board, 0.3), name)) == 1 for name in marked)


def test_a_refused_tap_blinks_what_blocks_it(board):
    board.position(position("E3 E4 E6", "E5"))
    tap(board, "E4 E5")
    frames = film(board, 0.6)
    assert tuple(DARK) in colours_of(frames, "E6")
    assert max(red for red, _, _ in colours_of(frames, "E6")) > 200
    board.settle()
    assert board.show()["lights"]["E6"] == board.show()["lights"]["A1"]


def test_thinking_pulses(board):
    tap(board, "hard A1 D4")
    frames = film(board, 0.3)
    assert len(colours_of(frames, "hard")) > 4
    assert len(colours_of(frames, "white1")) > 2


def test_a_win_is_celebrated_and_then_the_final_position_stays(board):
    board.position(WINNING_PUSH)
    board.move("e7e8")
    assert max(sum(any(colour) for colour in frame.values()) for frame in film(board, 2)) > SPACES
    board.settle()
    assert lit_spaces(board.show()) == occupied(board.show())
    frames = film(board, 1)
    assert len(colours_of(frames, "black8")) > 4
    assert colours_of(frames, "white8") == {tuple(DARK)}


def test_a_draw_lights_both_strips_alike(board):
    board.position(position("E5", "F8", played=399))
    board.move("e5e4")
    board.settle()
    assert strip(board.show(), "black") == strip(board.show(), "white") != [DARK] * 8


@pytest.mark.parametrize(("played", "announced"), [(378, False), (379, True)])
def test_the_last_twenty_moves_are_announced(board, played, announced):
    board.tap("friend")
    board.position(position("E5", "F8", played=played))
    board.move("e5e4")
    frames = film(board, 1)
    assert (len(colours_of(frames, "E9")) > 1) == announced
    board.settle()
    assert (board.show()["lights"]["black8"] != DARK) == announced
    assert ("20 moves left" in board.show()["status"]) == announced


@pytest.mark.parametrize("thinking", [False, True])
def test_light_follows_a_touch_within_50_ms_of_the_chips_report(board, thinking):
    """The chip itself takes 16 ms at the least, so 66 ms from the finger is the stricter test."""
    if thinking:
        tap(board, "hard A1 D4")
    for pad in ("E1", "E9", "F2"):
        pressed = board.seconds
        board.press(pad)
        while board.show()["lights"][pad] == DARK:
            board.wait(0.002)
            assert board.seconds - pressed < 0.066
        assert board.show()["thinking"] == thinking
        board.release(pad)
        board.wait(0.1)


def test_no_frame_passes_the_current_limit(board):
    board.position(position("E7 E8", "E9", counts=(9, 9)))
    board.move("e7e8")
    board.settle()
    assert 350 < board.peak_current_ma <= 450


@pytest.mark.parametrize("seconds", [0.005, 0.02, 0.03])
def test_a_blip_plays_nothing(board, seconds):
    for _ in range(8):
        board.press("C3")
        board.wait(seconds)
        board.release("C3")
        board.wait(0.101)
        assert board.show()["selected"] == []


@pytest.mark.parametrize("gap_s", [0, 0.08])
def test_a_palm_plays_nothing(board, gap_s):
    before = tap(board, "A1")
    palm = ("D4", "D5", "E5", "new")
    for action in (board.press, board.release):
        for pad in palm:
            action(pad)
            board.wait(gap_s)
        board.wait(1.5)
    shown = board.show()
    assert [shown[field] for field in ("position", "selected", "refused")] == [
        before["position"],
        ["A1"],
        None,
    ]
    assert tap(board, "D4")["moves_played"] == 1


def test_a_stuck_pad_plays_nothing_and_the_rest_keep_working(board):
    board.tap("friend")
    board.stick("E5")
    board.wait(0.5)
    board.move("a1b2")
    board.wait(15)
    board.unstick("E5")
    board.wait(5)
    assert (board.show()["refused"], board.show()["moves_played"]) == (None, 1)
    assert "E5 is empty" in tap(board, "E5")["refused"]


def test_a_dead_chips_pads_are_shown_and_the_rest_work(board):
    board.kill_chip("E9")
    board.wait(3)
    shown = board.show()
    assert "E9" in shown["dead_pads"]
    assert shown["lights"]["E9"][0] > 0
    assert tap(board, "A1")["selected"] == ["A1"]
    board.revive_chip("E9")
    board.wait(5)
    assert (board.show()["dead_pads"], board.show()["lights"]["E9"]) == ([], DARK)


def test_an_idle_board_dims_then_sleeps_and_the_touch_that_wakes_it_plays_nothing(board):
    board.hold("coach")  # which ends the invitation, a light that swells
    board.tap("game")
    board.settle()
    awake = board.show()
    board.wait(10 * 60)
    assert 0 < brightness(board.show()) < brightness(awake) / 2
    assert lit_spaces(board.show()) == lit_spaces(awake)
    board.wait(10 * 60)
    assert brightness(board.show()) == 0
    assert tap(board, "C3")["selected"] == []
    board.settle()
    assert board.show()["lights"] == awake["lights"]
    assert tap(board, "C3")["selected"] == ["C3"]


@pytest.mark.parametrize("later_s", [0.01, 0.05, 0.2])
def test_no_part_of_the_hand_that_wakes_the_board_plays(board, later_s):
    board.wait(20 * 60)
    board.press("E9")
    board.wait(later_s)
    board.press("C3")
    board.wait(0.2)
    board.release("E9")
    board.release("C3")
    board.wait(0.1)
    assert board.show()["selected"] == []
    assert tap(board, "C3")["selected"] == ["C3"]


@pytest.mark.long
def test_it_plays_on_after_weeks_and_a_hold_and_a_search_span_the_wrap_of_the_clock(board):
    wrap_s = 2**30 / 1000
    board.move("a5b5")
    board.wait(wrap_s - 3 - board.seconds)
    tap(board, "E5 hard A1 D4")
    board.wait(wrap_s - 0.5 - board.seconds)
    board.hold("hard")
    board.settle()
    assert board.show()["person"] == "w"
    assert board.show()["turn"] == "w"
    assert board.show()["moves_played"] == 5
    board.wait(14 * DAY_S - board.seconds)
    board.tap("E5")
    board.move(choice_in(board.show()["position"]))
    board.settle()
    assert board.show()["position"].endswith(" w 7")
