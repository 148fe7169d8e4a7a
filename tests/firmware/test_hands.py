"""Real hands on the whole firmware: grazes, resting fingers, swipes, palms and arms."""

import json

import pytest

from marblepush.sim import SimulatorError
from marblepush.sim.script import run_script
from support.building import press_for
from support.paths import ROOT
from tools.hands import leaning, taps

BUILDS = [("revision-a", "laptop"), ("opal-3mm", "power-bank"), ("revision-b", "power-bank")]
CASES = ROOT / "tests/data/hands"


@pytest.fixture
def friends(board):
    board.tap("friend")
    return board


def shown(board, *fields):
    report = board.show()
    return tuple(report[field] for field in fields)


def play(board, path):
    with path.open("rb") as script:
        return [json.loads(line) for line in run_script(board, script)]


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("graze-wrong-move", {"last_move": "c3c5d4"}),
        ("graze-lost", {"selected": ["C3"]}),
        ("two-resting", {"last_move": "a1b2", "refused": None}),
        ("resting-finger-plays", {"selected": ["A1"], "moves_played": 0, "refused": None}),
        ("hold-marble-tap-target", {"last_move": "a1b2", "refused": None}),
        ("slow-presses", {"mode": "marble", "selected": [], "moves_played": 2}),
        ("lean-on-new", {"moves_played": 2}),
    ],
)
def test_a_script_of_clumsy_hands(board, case, expected):
    report = play(board, CASES / f"{case}.sim")[0]
    assert {field: report[field] for field in expected} == expected


@pytest.mark.parametrize("late_s", [-0.06, 0, 0.06])
@pytest.mark.parametrize("percent", [30, 45])
def test_a_graze_of_any_neighbour_changes_no_move(friends, late_s, percent):
    for grazed in ("D5", "D7", "E6", "E7", "C5", "C6"):
        for pad in ("C3", "C4", "C5"):
            friends.tap(pad)
        friends.weaken(grazed, percent)
        first, second = ("D6", grazed) if late_s >= 0 else (grazed, "D6")
        friends.press(first)
        friends.wait(abs(late_s))
        friends.press(second)
        friends.wait(0.1)
        friends.release(first)
        friends.wait(0.02)
        friends.release(second)
        friends.wait(0.1)
        assert shown(friends, "last_move", "refused") == ("c3c5d4", None), grazed
        friends.weaken(grazed, 100)
        friends.tap("undo")


def test_every_tap_of_50_ms_counts_and_no_blip_of_20(friends):
    for turn in range(20):
        for seconds in (0.02, 0.05):
            friends.wait(0.1 + turn * 0.0013)
            friends.press("C3")
            friends.wait(seconds)
            friends.release("C3")
        friends.wait(0.1)
        assert friends.show()["selected"] == ([] if turn % 2 else ["C3"]), turn


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("size", ["flat", "tip"])
def test_a_touch_between_two_pads_is_refused_visibly(friends, build, size):
    friends.set_overlay(*build)
    friends.touch("C3+11", size=size)
    assert shown(friends, "selected", "refused_code") == ([], "unclear")
    reds = []
    for _ in range(6):
        reds.append([friends.show()["lights"][pad][0] for pad in ("C3", "C4")])
        friends.wait(0.05)
    assert min(max(reds)) > 200
    friends.touch("C3+7", size=size, bearing=0, lean=60)
    assert friends.show()["selected"] == ["C3"]


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("size", ["flat", "tip"])
def test_a_swipe_moves_whether_it_ends_on_the_target_or_short_of_it(friends, build, size):
    friends.set_overlay(*build)
    for end, seconds in (("D4", 0.25), ("D4+3-2", 0.9), ("B2", 0.15), ("E5", 0.5)):
        friends.swipe("A1", end, size=size, seconds=seconds)
        assert shown(friends, "last_move", "refused") == ("a1b2", None), end
        friends.tap("undo")


def test_a_swipe_that_is_no_move_leaves_the_selection(friends):
    friends.tap("C3")
    friends.swipe("E5", "E7")
    assert shown(friends, "selected", "refused_code") == (["C3"], "not-now")


@pytest.mark.parametrize("seconds", [0.3, 4])
def test_a_held_marble_goes_to_the_space_beside_it(friends, seconds):
    friends.finger("C3")
    friends.wait(seconds)
    friends.touch("D3", size="tip")
    friends.tap("D3")
    friends.lift()
    friends.wait(0.2)
    assert friends.show()["last_move"] == "c3d3"


def test_a_slow_press_never_completes_a_move(friends):
    friends.tap("A1")
    press_for(friends, "D4", 4)
    assert shown(friends, "selected", "moves_played") == (["A1"], 0)


@pytest.mark.parametrize(
    "rest",
    [
        lambda board: board.palm("G7"),
        lambda board: board.palm("G7", height=4),
        lambda board: board.forearm((200, 150), "F6"),
        lambda board: board.sleeve((-200, 100), "H6"),
        lambda board: board.finger("B2"),
        lambda board: board.finger("E6", height=3),
    ],
)
def test_a_hand_that_rests_or_hovers_neither_plays_nor_blocks(friends, rest):
    rest(friends)
    friends.wait(2)
    for pad in ("A1", "D4", "undo", "A1", "D4"):
        friends.touch(pad)
    friends.lift()
    friends.wait(1)
    assert shown(friends, "last_move", "moves_played", "selected", "refused") == (
        "a1b2",
        1,
        [],
        None,
    )


def test_a_finger_that_rests_on_a_key_does_nothing(friends):
    friends.move("a1b2")
    friends.settle()
    before = friends.show()
    for key in ("new", "setup", "coach", "game", "hint", "expert"):
        press_for(friends, key, 5)
    friends.wait(2)
    assert friends.show() | {"lights": {}} == before | {"lights": {}}


@pytest.mark.parametrize("pad", ["C4", "E5"])
def test_slow_presses_in_a_game_never_open_the_wiring(friends, pad):
    for _ in range(3):
        press_for(friends, pad, 5)
    friends.power_cycle()
    for _ in range(2):
        press_for(friends, "C4", 5)
    assert friends.show()["mode"] == "marble"


def test_no_tap_is_lost_during_a_long_save():
    rig = taps.new_rig(0, "revision-b", "laptop")
    acted, store = taps.listen(rig), rig._app._services.store
    for phase_ms in range(0, 140, 7):
        store.put("long", bytes([phase_ms]) * 2000)
        erases = rig.circuit.flash.erases
        landing_us = rig.clock.now_us + (260 + phase_ms) * 1000
        rig.clock.call_at(landing_us, lambda: rig.circuit.press(7))
        rig.clock.call_at(landing_us + 50_000, lambda: rig.circuit.release(7))
        rig.wait(1_500_000)
        assert rig.circuit.flash.erases >= erases + 2
    assert acted == [7] * 20


@pytest.mark.parametrize("build", BUILDS)
def test_seeded_taps_all_land(build):
    assert taps.count(taps.new_rig(5, *build), 5, 40)[taps.RIGHT] == 40


def test_tape_pads_are_not_blocked_by_the_palm_behind_a_finger():
    counts = taps.count(taps.new_rig(20, "weekend", "laptop"), 20, 85)  # the 51st has a low palm
    assert counts[taps.RIGHT] == 85


def test_seeded_leaning_changes_nothing():
    result = leaning.lean_on(taps.new_rig(5, *BUILDS[0]), 5, minutes=1)
    assert result["motions"] > 3
    assert result["changed"] == []


def test_a_script_has_real_hands(board, tmp_path):
    script = tmp_path / "hands.sim"
    script.write_text(
        "overlay opal-3mm power-bank\ntap friend\npalm H7 height=0\nwait 1\n"
        "touch A1-2.5+3 size=tip lean=45 bearing=90\nshow\n"
        "lift\nwait 1\nswipe A1 D4 seconds=0.4\nshow"
    )
    first, second = play(board, script)
    assert (first["selected"], second["last_move"]) == (["A1"], "a1b2")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("touch C3+x", "no place"),
        ("touch Z9+1", "no pad"),
        ("touch C3 size=thumb", "flat or tip"),
        ("touch C3 lean=nan", "lean must be"),
        ("palm C3 lean=3", "it has height, name"),
        ("finger C3+99999", "within 1000 mm"),
        ("overlay glass laptop", "no overlay"),
    ],
)
def test_a_hand_that_cannot_be_is_refused(board, tmp_path, line, complaint):
    (tmp_path / "bad.sim").write_text(line)
    with pytest.raises(SimulatorError, match=complaint):
        play(board, tmp_path / "bad.sim")
