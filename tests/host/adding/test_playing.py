"""An added game on the simulated board, and in the laptop's parts."""

import json
import threading

import pytest

from marblepush import engine
from marblepush.cli.commands import run
from marblepush.engine.interface import WON, Limits
from marblepush.records import RecordError, read, write
from marblepush.records.collection import Collection
from marblepush.rules import Position
from marblepush.sim import Board, SimulatorError
from marblepush.sim.library import StoredLibrary
from marblepush.web.messages import describe_panel
from pushboard.core.rng import Random
from pushboard.games import describe, new_game
from pushboard.games.about import about
from pushboard.games.maker.notation import numbered
from support.added_games import BLACK_WINS, LEAPFROG, YAVALATH, edited, install, open_added


def play(board, *moves):
    for move in moves:
        board.move(move)
    board.settle()
    return board.show()


def test_a_board_has_only_the_games_that_it_is_given(make_board):
    install(LEAPFROG)
    assert open_added(make_board()).show()["mode"] == "puzzle"
    board = open_added(make_board(games=[YAVALATH]))
    assert board.show()["title"] == "Yavalath"
    board.tap("game")
    assert board.show()["mode"] == "puzzle"


@pytest.mark.parametrize("name", ["settings.py", "marble.py", "a b.py", "game-07.py", "lost.py"])
def test_a_board_refuses_a_bad_name_or_a_missing_file(name):
    with pytest.raises(SimulatorError, match=name[:-3]):
        Board(games=[name])


def test_yavalath_is_played_saved_and_taken_back(make_board, runtime):
    board = open_added(make_board(runtime, games=[YAVALATH]))
    play(board, *BLACK_WINS[:-1])
    board.tap("A1")
    assert board.show()["refused"] == "That space is taken"
    board.power_cycle()
    board.tap("hint")
    assert play(board)["hint"] == "a3"
    assert play(board, "a3")["status"] == "Black wins: four in a row"
    board.tap("undo")
    assert play(board, "a5", "i7")["status"] == "Black wins: the other side made three in a row"


def test_the_laptop_plays_a_game_that_only_the_board_was_given(make_board):
    board = open_added(make_board(games=[YAVALATH]))
    play(board, *BLACK_WINS[:5])
    board.plug()
    board.tap("expert")
    shown = play(board)
    assert (shown["mover"], shown["last_move"]) == ("laptop", "a3")


def test_moves_of_several_taps_with_captures_passes_and_a_draw(make_board, runtime):
    board = open_added(make_board(runtime, games=[LEAPFROG]))
    board.position("chain")
    board.tap("A1")
    assert board.show()["targets"] == ["A3", "B1", "B2"]
    board.tap("A3")
    assert board.show()["targets"] == ["A5"]
    board.tap("A3")
    assert board.show()["taken"] == [1, 0]
    board.tap("undo")
    assert play(board, "a1a3a5")["taken"] == [2, 0]
    board.power_cycle()
    assert board.show()["spaces"].startswith("....b")
    board.position("walled")
    assert (play(board)["last_move"], board.show()["turn"]) == ("pass", "w")
    board.position("b3...33" + "." * 53 + "w w 59")
    assert play(board, "i9i8")["status"] == "A draw, 0 all"


def test_a_saves_numbers_never_change():
    assert numbered([30, (0, 2), (0, 2, 4)]) == {31: 30, 64: (0, 2), 7818: (0, 2, 4)}
    chains = [(a, b, c) for a in (0, 16) for b in range(61) for c in range(0, 61, 7)]
    numbers = numbered(chains)
    assert len(numbers) == len(chains) and max(numbers) < 65_536
    assert numbers == numbered(chains[::-1])


def test_undo_finds_every_position_of_a_long_game():
    install(LEAPFROG)
    game, random, texts = new_game("leapfrog", "start"), Random(3), []
    while legal := game.legal_moves():
        texts.append(game.text())
        game.push(legal[random.below(len(legal))])
    assert len(texts) > 40
    while texts:
        game.pop()
        assert game.text() == texts.pop()


def test_slicing_never_changes_a_search():
    install(LEAPFROG)
    game, results = new_game("leapfrog", "start"), set()
    for nodes in (1, 160, 10**6):
        search = describe("leapfrog").new_search(game)
        search.start("hard", 5)
        while not search.run(nodes):
            pass
        results.add((search.best, search.score, search.nodes, search.depth))
    assert len(results) == 1


def test_the_engine_finds_a_forced_win_and_can_be_stopped():
    install(YAVALATH)
    general = engine.open_engine("yavalath")
    # A4 threatens four at A3, and there White would make three with B3 and C3.
    info = general.search("start", ("a1", "b3", "a2", "c3"), Limits(depth=3))
    assert info.pv[0] == "a4" and info.score > WON
    stop = threading.Event()
    assert general.search("start", (), Limits(), stop, lambda _: stop.set()).depth >= 1
    assert engine.perft("yavalath", "start", 2) == 61 * 60


def test_commands_know_an_added_game(capsys):
    install(YAVALATH)
    assert run(["perft", "start", "2", "--game", "yavalath"]) == 0
    assert capsys.readouterr().out == "3660\n"
    assert run(["match", "medium", "random", "--game", "yavalath", "--games", "6", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["wins"] == 6


def test_the_page_shows_a_makers_words_as_text():
    install(LEAPFROG)
    install(YAVALATH).write_text("1 / 0")
    panel = describe_panel()
    assert list(panel["games"]) == ["marble", "penny", "leapfrog"]
    assert "&lt;i&gt;enemies" in panel["games"]["leapfrog"]["parts"]
    [group] = [group for group in panel["legend"]["groups"] if group["game"] == "leapfrog"]
    assert [entry["name"] for entry in group["entries"]] == ["Frogs", "Selected", "Target", "Rock"]


def test_records_outlast_a_removed_game(tmp_path, capsys):
    flash = tmp_path / "board.flash"
    with Board(storage=flash, games=[YAVALATH]) as board:
        play(open_added(board), *BLACK_WINS)
    with Board(storage=flash) as board:
        play(board, "a1b2")
        board.hold("new")
        board.settle()
    assert run(["games", "--storage", str(flash), "--export", str(tmp_path / "out")]) == 0
    assert "Left out: game 1 is of 'yavalath'" in capsys.readouterr().err
    assert [game.game for game in Collection().collect(StoredLibrary(flash))] == ["marble"]

    copy = install(YAVALATH)
    [record] = Collection().collect(StoredLibrary(flash))
    assert (record.moves, record.result) == (BLACK_WINS, "b")
    assert not Collection().collect(StoredLibrary(flash))
    text = write(record)
    assert read(text).moves == read("Game: Yavalath\n" + " ".join(BLACK_WINS)).moves == BLACK_WINS
    with Board(storage=flash, games=[YAVALATH]) as board:
        assert board.show()["result"] == "b"

    copy.unlink()
    assert run(["games", "--collection"]) == 0
    assert "Yavalath" in capsys.readouterr().out
    with pytest.raises(RecordError, match="add-game"):
        read(text)


PLAY = "position.cells[space] = position.turn"


@pytest.mark.parametrize(
    ("old", "new", "taps"),
    [
        ("OFF = len(SPACES)", "OFF = 1 // 0", ""),
        ("OFF = len(SPACES)", "raise SystemExit", ""),
        (PLAY, f"{PLAY} // (space != 30)", "E5"),
        (PLAY, f"{PLAY} // (space != 30)", "hard A1"),
        ("return {}", "return {} if position.played == 0 else 1 // 0", "A1"),
        ("return 0", "return int('x')", "hint"),
    ],
)
def test_a_game_that_raises_stops_alone(make_board, runtime, tmp_path, old, new, taps):
    path, line = edited(tmp_path, old, new)
    board = open_added(make_board(runtime, games=[path]))
    for pad in taps.split():
        board.tap(pad)
    shown = play(board)
    assert shown["status"] == "This game has stopped"
    assert shown["prompt"].startswith(f"yavalath.py, line {line}: ")
    assert shown["lights"]["E5"][0] > 0
    board.power_cycle()
    for pad in ("new", "game", "game", "friend"):
        board.tap(pad)
    assert play(board, "a1b2")["moves_played"] == 1


def test_a_save_outlasts_a_fault_and_a_change_of_the_rules(make_board, tmp_path):
    path, _ = edited(tmp_path, PLAY, PLAY)
    board = open_added(make_board("cpython", games=[path]))
    play(board, "a1", "e5", "a2")
    edited(tmp_path, PLAY, f"{PLAY} // (space != 30)")
    board.power_cycle()
    assert play(board)["status"] == "This game has stopped"
    edited(tmp_path, PLAY, PLAY)
    board.power_cycle()
    assert play(board)["moves_played"] == 3
    edited(tmp_path, "== EMPTY]", "== EMPTY and space != 30]")
    board.power_cycle()
    assert (play(board)["moves_played"], board.show()["games_kept"]) == (1, 1)


def test_a_swipe_that_meets_a_fault_in_the_rules_does_not_crash_the_board(make_board, tmp_path):
    path, _ = edited(tmp_path, 'return "That space is taken"', "return 1 // 0")
    board = open_added(make_board("cpython", games=[path]))
    board.tap("E5")
    board.swipe("E5", "E6")
    assert board.show()["moves_played"] == 1
    board.tap("E5")
    assert board.show()["status"] == "This game has stopped"


def test_a_slow_press_on_a_piece_plays_no_move_of_one_tap(make_board, tmp_path):
    path, _ = edited(tmp_path, "cells[space] == EMPTY]", "cells[space] in (EMPTY, position.turn)]")
    board = open_added(make_board("cpython", games=[path]))
    play(board, "e5", "a1")
    board.touch("E5", seconds=3)
    assert board.show()["moves_played"] == 2


def test_rules_may_print(make_board, runtime, tmp_path):
    path, _ = edited(tmp_path, PLAY, f"{PLAY}; print('played', space, end=' ')")
    assert play(open_added(make_board(runtime, games=[path])), "e5")["moves_played"] == 1


@pytest.mark.parametrize("printing", ["print('move', space)", "print('count', 1, end='')"])
def test_what_rules_print_stays_out_of_results(capsys, tmp_path, printing):
    install(edited(tmp_path, PLAY, f"{PLAY}; {printing}")[0])
    assert run(["perft", "start", "2", "--game", "yavalath"]) == 0
    assert capsys.readouterr().out == "3660\n"
    assert run(["match", "medium", "random", "--game", "yavalath", "--games", "2", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["wins"] == 2


def test_a_draw_with_unequal_counts_is_not_called_level():
    install(LEAPFROG)
    game = new_game("leapfrog", "b" + "." * 59 + "w b 9 2 1 0 draw")
    assert describe("leapfrog").result_words(game) == "A draw"


def test_the_legend_has_targets_if_only_later_moves_take_two_taps(tmp_path):
    later = "return [(0, 1)] if position.played == 3 else [space for"
    install(edited(tmp_path, "return [space for", later)[0])
    assert "Target" in [name for _, name, _ in about("yavalath").legend()["Yavalath"]]


def test_its_positions_and_layouts_are_read_wherever_a_built_in_games_are(make_board, capsys):
    install(YAVALATH)
    position = Position(game="yavalath", moves="e5 a1").text()
    record = read(f"Game: Yavalath\n{position}\n1. e6")
    assert (record.start, record.moves) == (position, ("e6",))
    with pytest.raises(RecordError, match="of an added game: name the game"):
        read(position)
    assert run(["games", "--layout", "start"]) == 0
    assert "No games" in capsys.readouterr().out
    board = open_added(make_board(games=[YAVALATH]))
    board.position(f"“{position[:61]} w”")
    assert (board.show()["spaces"], board.show()["turn"]) == (position[:61], "w")
    board.position("startpos")
    assert board.show()["spaces"] == "." * 61
