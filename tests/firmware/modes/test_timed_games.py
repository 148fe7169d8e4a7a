"""A match on the board alone: the clock, each ending, and a rematch."""

import pytest

from marblepush.common.controls import read_control
from marblepush.records import write
from marblepush.records.library import Library, entry_record
from marblepush.sim.errors import SimulatorError
from pushboard.core.sides import WHITE
from pushboard.link.first_version import first_version
from pushboard.link.frames import encode
from pushboard.link.messages import SILENCE_MS
from pushboard.modes.play.clock import Clock
from pushboard.modes.play.timekeeper import budget_ms
from pushboard.storage import saved_game
from support.building import ask
from support.paths import DATA, ROOT
from support.playing import WINNING_PUSH, position, strip, tap


def in_menu(board, pads):
    board.hold("friend")
    return tap(board, pads)


def cut_power(board):
    board.wait(0.6)
    board.power_cycle()
    return board.show()


def kept(board):
    library = Library(lambda kind, body: ask(board, kind, body))
    return [library.game(number) for number in library.numbers]


def green_places(shown, side):
    return [at for at, (r, g, b) in enumerate(strip(shown, side), 1) if not r and g > 3 * b]


def test_a_timed_game_ends_in_each_way_through_a_power_cut(make_board, runtime):
    board = make_board(runtime=runtime)
    board.tap("friend")
    in_menu(board, "B2 game")
    assert board.show()["clock"] == [180_000, 180_000]
    endings = (
        ("rules", "b", lambda: (board.move("i5h5"), board.move("e7e8"))),
        ("resignation", "b", board.resign),
        ("agreement", "draw", lambda: in_menu(board, "I5 A5")),
        ("time", "b", lambda: (board.tap("I5"), board.wait(6))),
    )
    board.set_clock("0.1+1")
    for cause, result, end in endings:
        board.position(WINNING_PUSH)
        board.move("a1b2")
        board.wait(0.5)
        before = board.show()["clock"]
        assert before[0] == 7000
        assert before[1] < 5500
        cut_power(board)
        board.wait(1)
        assert board.show()["clock"] == [7000, 6000]
        end()
        shown = cut_power(board)
        assert (shown["ended_by"], shown["result"], shown["ticking"]) == (cause, result, None)
        assert tap(board, "A2")["refused_code"] == "game-over"
    assert [(game.ended_by, game.result) for game in kept(board)] == [each[:2] for each in endings]
    assert '[TimeControl "6+1"]\n[BlackTimeLeft "7.0"]\n[WhiteTimeLeft "0.0"]' in write(
        kept(board)[3]
    )
    shown = tap(board, "undo")
    assert (shown["ended_by"], shown["clock"], shown["moves_played"]) == (None, None, 1)


def test_the_lights_follow_the_clock_which_pauses_and_warns(board):
    board.tap("friend")
    board.set_clock("0.2")
    board.wait(1)
    assert (board.show()["ticking"], green_places(board.show(), "white")) == (None, [8])
    board.move("a1b2")
    board.wait(5.5)
    assert [green_places(board.show(), side) for side in ("black", "white")] == [[8], [5]]
    assert cut_power(board)["clock"][1] == pytest.approx(7000, abs=100)
    board.tap("I5")
    board.hold("friend")
    paused = board.show()["clock"]
    board.wait(2)
    assert board.show()["clock"] == paused
    tap(board, "setup game")
    assert board.show()["clock"] == paused
    in_menu(board, "game")
    board.tones()
    board.wait((board.show()["clock"][1] - 1700) / 1000)
    assert [hertz for _, hertz in board.tones() if hertz] == [4186] * 3
    assert [red > 0 for red, _, _ in strip(board.show(), "white")] == [True] * 5 + [False] * 3


def test_undo_earns_no_time_and_redo_loses_none(board):
    board.tap("friend")
    board.set_clock("3+20")
    for move in ("a1b2", "i5h5", "b2c3"):
        board.move(move)
    assert tap(board, "undo")["clock"][0] == pytest.approx(200_000, abs=1000)
    board.hold("undo")
    assert board.show()["clock"][0] == pytest.approx(219_000, abs=2000)


def test_the_score_of_two_friends_does_not_pass_to_the_computer(board):
    board.tap("friend")
    board.move("a1b2")
    board.resign()
    board.tap("medium")
    assert in_menu(board, "A3")["score"] is None


@pytest.mark.parametrize("laptop", [None, "silent"])
def test_the_computer_does_not_run_out_of_time(board, laptop):
    if laptop:
        board.plug_raw()
        board.send(encode(0, "welcome", {"link": 1, "think_ms": 60_000}))
    board.tap("expert")
    board.set_clock("0.04")
    board.move("a1b2")
    board.settle()
    shown = board.show()
    assert (shown["moves_played"], shown["ended_by"]) == (2, None)
    assert 2400 - shown["clock"][1] < SILENCE_MS


@pytest.mark.parametrize("control", [(60, 0), (5, 1), (180, 2), (1800, 20)])
def test_the_computers_budget_lasts_for_the_longest_game(control):
    clock = Clock(*control)
    for moves_left in range(399, 0, -2):
        clock.spend(WHITE, budget_ms(clock, WHITE, moves_left) + 200)
        assert clock.left_ms[WHITE] > 0
        clock.press(WHITE)
    assert clock.left_ms[WHITE] < 1000 * (control[0] // 10 + 4 * control[1])


def test_a_slip_costs_one_undo_and_a_move_declines_a_draw(board):
    tap(board, "friend A1 D4 I5 F5 undo")
    assert in_menu(board, "I9 A1 game")["ended_by"] is None
    assert in_menu(board, "I9 I9")["result"] == "b"
    board.hold("undo")
    assert board.show()["refused"]
    assert tap(board, "undo")["moves_played"] == 1
    board.hold("undo")
    assert board.show()["moves_played"] == 2
    assert [game.moves for game in kept(board)] == [("a1b2",)]

    assert in_menu(board, "A5 I7")["offer"] is None
    in_menu(board, "A5 game")
    board.move("a5b5")
    assert cut_power(board)["offer"] == "b"
    board.move("i9h8")
    assert board.show()["offer"] is None


def test_a_series_against_the_computer(board):
    assert "declines" in in_menu(board, "A5")["refused"]
    board.position(position("E5", "G5", counts=(14, 13)))
    assert in_menu(board, "A5")["ended_by"] == "agreement"
    shown = in_menu(board, "A3")
    assert (shown["person"], shown["score"]) == ("w", [0.5, 0.5])
    board.resign()
    assert board.show()["score"] == [1.5, 0.5]
    board.hold("easy")
    board.tap("new")
    shown = cut_power(board)
    assert (shown["person"], shown["score"]) == ("b", [0.5, 1.5])
    assert [any(light) for light in strip(shown, "white")] == [True] * 2 + [False] * 6
    assert tap(board, "new")["score"] is None


def test_an_added_game_has_a_clock_and_a_menu(make_board):
    board = make_board(runtime="cpython", games=[ROOT / "examples/yavalath.py"])
    tap(board, "game game friend")
    board.set_clock("1+2")
    board.move("e5")
    assert in_menu(board, "game")["game"] == "yavalath"
    board.resign()
    assert (board.show()["result"], board.show()["clock"][0]) == ("b", 62_000)
    with pytest.raises(SimulatorError, match="not over"):
        board.resign()


def test_a_stored_match_opens_whole_and_an_old_host_gets_its_moves():
    entry = bytes.fromhex((DATA / "entry-v2-match.hex").read_text())
    record = entry_record(entry)
    assert (record.black, record.white, record.moves) == ("Zoë Li", "Bo=1", ("a1b2", "i5h5"))
    assert (record.result, record.ended_by) == ("w", "resignation")
    assert dict(record.tags)["TimeControl"] == "300+3"
    assert saved_game.encode(saved_game.read_entry(entry)[2]) == entry.split(b"\n", 2)[2]
    assert entry_record(first_version(entry)).moves == record.moves


def test_a_clock_is_read_as_people_type_it():
    typed = {"5+3": (300, 3), " 0,5 + 0": (30, 0), ".5": (30, 0), "10": (600, 0), "OFF": None}
    assert {text: read_control(text) for text in typed} == typed
    for text in ("", "0+5", "-1+0", "5+", "5+1.5", "1441+0", "1+3601", "nan", "9" * 99):
        with pytest.raises(ValueError, match="a clock"):
            read_control(text)
