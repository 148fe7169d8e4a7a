import json
import sys

import pytest

from marblepush.cli import main
from pushboard.games import GAMES
from support.paths import FAULTY_ENGINE
from support.running import GREEDY


def test_json_has_the_result_and_progress_goes_to_stderr(capsys):
    assert main(["match", "easy", "random", "--games", "3", "--json"]) == 0
    output, error = capsys.readouterr()
    result = json.loads(output)
    assert (result["wins"], result["draws"], result["losses"]) == (3, 0, 0)
    assert sum(result["endings"]["wins"].values()) == 3
    assert error.splitlines()[-1] == "easy against random: 3/3 +3 =0 -0"


def test_a_terminal_gets_a_bar_and_the_result_stays_plain(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["match", "random", "easy", "--games", "1", "--layout", "belgian-daisy"]) == 0
    output, error = capsys.readouterr()
    assert "━" in error
    assert "losses  1 (1 by " in output
    assert "\x1b" not in output


def result_of(capsys, *arguments):
    assert main(["match", *arguments, "--json"]) == 0
    output, error = capsys.readouterr()
    return json.loads(output), error


def test_somebodys_own_engine_plays_whole_games(capsys):
    result, _ = result_of(capsys, GREEDY, "easy", "--games", "2", "--margin-ms", "20000")
    assert result["games"] == 2
    assert not any(endings["forfeit"] for endings in result["endings"].values())
    assert (result["effort"]["a"]["mean_nodes"], result["effort"]["b"]) == (0, None)


@pytest.mark.parametrize(
    ("fault", "margin_ms", "cause"),
    [("crash", 20_000, "out of cheese"), ("hang", 50, "out of time"), ("empty", 20_000, "played")],
)
def test_a_failing_engine_loses_each_game(fault, margin_ms, cause, capsys, tmp_path):
    faulty = f'ugi:"{sys.executable}" "{FAULTY_ENGINE}" {fault} "{tmp_path / "log"}"'
    options = ["--games=2", "--jobs=1", "--nodes=7", "--time-ms=5", f"--margin-ms={margin_ms}"]
    result, error = result_of(capsys, "random", faulty, *options)
    assert result["wins"] == result["endings"]["wins"]["forfeit"] == 2
    assert error.count(cause) == 2
    assert (tmp_path / "log").read_text().count("go movetime 5 nodes 7\n") == 2


def test_a_sequential_test_ends_the_match_early(capsys):
    result, _ = result_of(capsys, "easy", "random", "--sprt", "0,200")
    assert result["sprt"]["verdict"] == "passed"
    assert result["games"] < 20


@pytest.mark.parametrize("game", GAMES)
def test_expert_beats_random(game, capsys):
    options = ["--game", game, "--games", "2", "--jobs", "1", "--nodes", "20000"]
    result, _ = result_of(capsys, "expert", "random", *options)
    assert result["wins"] == 2
    assert result["effort"]["a"]["mean_depth"] > 1


def test_games_are_not_added_to_a_file_in_utf_16(capsys, tmp_path):
    path = tmp_path / "games.txt"
    path.write_text("1. a1b2 i5h5", "utf-16")
    assert main(["match", "random", "random", "--games", "1", "--save", str(path)]) == 1
    assert "is not UTF-8" in capsys.readouterr().err
    assert path.read_text("utf-16") == "1. a1b2 i5h5"
