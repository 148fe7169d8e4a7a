"""`doctor` on a simulated bench, whose pads have the solved capacitances."""

import json
import re
from importlib.resources import files

import pytest

from marblepush.flash import doctor
from pushboard import wiring
from support.building import diagnose
from support.paths import ROOT

SOLVED = json.loads((files("marblepush.sim") / "overlays/bench.json").read_bytes())
PADS = wiring.TEST_BOARD_CHAIN.split()


@pytest.fixture
def examined(make_board, monkeypatch, run):
    def examined(tapped=PADS, noise=1, weak_percent=100):
        board = make_board(
            chips=wiring.TEST_BOARD_CHIPS,
            chain=wiring.TEST_BOARD_CHAIN,
            led_ma=20,
            pad_ff=dict.fromkeys(PADS, round(1000 * SOLVED["rest_pf"])),
            overlay="bench",
        )
        board.set_noise(noise)
        board.weaken("F5", weak_percent)
        board.settle()
        for pad in tapped:
            board.touch(pad, size="tip", seconds=0.15)
            board.wait(0.3)
        monkeypatch.setattr(doctor, "examine", lambda *_: doctor._touch(diagnose(board)))
        return run("doctor")

    return examined


def rows(out):
    return {row[0]: row[1:] for row in map(str.split, out.splitlines()) if row[0] in PADS}


def test_a_bench_that_is_like_the_model_is_good_and_reads_as_its_guide_shows(examined):
    found = examined()
    assert found.status == 0 and "verdict: good" in found.out
    assert set(rows(found.out)) == set(PADS)
    for _, noise, signal, model, _ in rows(found.out).values():
        assert int(noise) == 2 and int(signal) == pytest.approx(int(model), abs=3)

    def shape(text):
        return re.sub(r"[\d.\s]+", " ", text).strip()

    guide = (ROOT / "hardware/bench/README.md").read_text("utf-8")
    assert shape(re.search(r"```text\n(.*?)```", guide, re.DOTALL)[1]) in shape(found.out)


@pytest.mark.parametrize(
    ("fault", "verdict", "status"),
    [
        ({"weak_percent": 60}, "marginal", 0),
        ({"weak_percent": 18}, "poor", 1),
        ({"noise": 3}, "marginal", 0),
        ({"noise": 5}, "poor", 1),
    ],
)
def test_one_weak_pad_or_noise_lowers_the_verdict(examined, fault, verdict, status):
    found = examined(**fault)
    assert f"verdict: {verdict}" in found.out
    assert found.status == status


def test_there_is_no_forecast_until_every_pad_has_been_tapped(examined):
    found = examined(tapped=["E5"])
    assert "verdict: incomplete" in found.out and "by the weakest pad" not in found.out
    assert found.status == 1 and "Nothing is wrong" not in found.out
    assert [name for name, row in rows(found.out).items() if row[2] != "-"] == ["E5"]
