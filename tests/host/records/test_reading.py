"""Records as people save, type and mistype them."""

import random
import re

import pytest

from marblepush.records import RecordError, read, write
from marblepush.records.decoding import MAX_BYTES
from marblepush.records.errors import SeveralGamesError
from support.records import random_record

MOVES = ("a1b2", "i5h5", "c4c5d5", "i9h8")
CLEAN = "1. a1b2 i5h5\n2. c4c5d5 i9h8\n"


@pytest.mark.parametrize(
    "text",
    [
        "1.A1B2 I5H5 2.C4C5D5 I9H8",
        "a1b2,i5h5, c4c5d5,i9h8,",
        "a1b2;i5h5;c4c5d5;i9h8",
        "Move;Black;White\n1;a1b2;i5h5\n2;c4c5d5;i9h8\n;;\n",
        '"1","a1b2","i5h5"\n"2","c4c5d5","i9h8"',
        "| # | Black | White |\n|---|---|---|\n| 1 | a1b2 | i5h5 |\n| 2 | c4c5d5 | i9h8 |",
        "#\tBlack\tWhite\n1\ta1b2\ti5h5\n2\tc4c5d5\ti9h8",
        "1) a1-b2 - i5-h5\n2) c4-c5-d5 - i9-h8",
        "1-a1b2-i5h5\n2-c4c5-d5 i9->h8",
        "a1\u2013b2\u00a0i5\u2014h5 c4c5\u2212d5 i9→h8",
        "A1 B2\nI5 H5\nC4 C5 D5\nI9 H8",
        "1. a1 b2 i5 h5 2. c4 c5 d5, i9 h8",
        "1. Black: a1b2\n2. White: i5h5\nBlack: c4c5d5\nMove 4: i9h8",
        "1. a1b2\n1. i5h5\n1. c4c5d5\n1. i9h8",
        "\x1b[32m1. a1b2\x1b[0m i5h5 c4c5d5 i9h8",
        "- a1b2\n- i5h5\n* c4c5d5\n* i9h8",
        "> 1. a1b2 i5h5\n> 2. c4c5d5 i9h8",
        "[code]1. a1b2 i5h5<br>2. c4c5d5 i9h8[/code]",
        '["a1b2", "i5h5", "c4c5d5", "i9h8"]',
        "1. a1b2! 1... i5h5?! $2 2. c4c5d5+ 0:04:59 i9h8# *",
        "1. a1b2 {c3d4 is\nsolid} i5h5 (1... i6h6 (or i7h7)) 2. c4c5d5 /* x */ i9h8",
        "# c3d4 next time\n1. a1b2 ; c3d4 was better\ni5h5 // i6h6\n2. c4c5d5 # b2c3\n% x\ni9h8",
        "1. a1b2 i5h5 - a quiet start\nHere b2c3 is the usual move.\nAttack\n2. c4c5d5 i9h8",
        f"3D club final, 2nd round :(\n12 March 2026, 19:30\n2026-03-12\nMSO2026\n\n\n{CLEAN}",
        f"Game 1: Ann vs Bo (1500)\n=====\nWhy a1b2 is best\nhttps://example.org/a1b2\n{CLEAN}",
        f"Our game: {CLEAN}",
        "1. a1b2 +0.25 i5h5 -1.30\n2. c4c5d5 +0.01 i9h8",
        "#1 a1b2 i5h5\n#2: c4c5d5 i9h8",
        "a1 to b2\ni5 to h5\nc4c5 to d5\ni9 to h8",
        "a1 -> b2, i5 -> h5, c4-c5 -> d5, i9 -> h8",
        "a1-b2 -> i5-h5 -> c4-c5-d5 -> i9-h8",
        f"Lost again :(\n{CLEAN}next time :)",
        "1. a1b2 i5h5 :-(\n2. c4c5d5 i9h8 ;)",
        "a1b2 good move\ni5h5 [better was i6h6] c4c5d5 i9h8",
        "1. a1b2 i5h5 nice\n2. c4c5d5 i9h8 - better was i6h6",
        f"{CLEAN}Black won 6-3\nPlayed on 12.03.2026\nThanks!\n2026-03-12",
        f"{CLEAN}3. resigns",
        f"{CLEAN.strip()} Black resigns 0-1",
        f'{CLEAN}[Result "*"]',
    ],
)
def test_typed_like_this_it_reads_the_same(text):
    record = read(text, "standard")
    assert record.moves == MOVES
    assert not [note for note in record.notes if "missing" in note]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_saved_like_this_it_reads_the_same(encoding, newline):
    found = read(f"Black: Zoë\n{CLEAN}".replace("\n", newline).encode(encoding), "standard")
    assert (found.black, found.moves) == ("Zoë", MOVES)


@pytest.mark.parametrize(
    ("ending", "result"),
    [("1-0", "b"), ("0\u20131", "w"), ("½-½", "draw"), ("\nResult: 1/2-1/2", "draw"), ("*", None)],
)
def test_a_result(ending, result):
    assert read(f"{CLEAN} {ending}", "standard").result == result


@pytest.mark.parametrize("slip", ["c3c", "c3", "c33d", "cd34", "z3d4", "c3d0", "c3d444", "blcl"])
@pytest.mark.parametrize("form", ["{}\n", "{} ", "7. {}\n", "{}, ", "{}; ", "Move: {}\n"])
@pytest.mark.parametrize("index", range(4))
def test_a_mistyped_move_is_never_skipped(slip, form, index):
    moves = [*MOVES[:index], slip, *MOVES[index + 1 :]]
    with pytest.raises(RecordError, match=f"move {index + 1} .*'{slip}' is not a move"):
        read("".join(map(form.format, moves)), "standard")


@pytest.mark.parametrize(
    "text", ["a1b2 oops c3d4", "a1b2\noops\nc3d4", "1. a1b2 oops", "a1b2 2222"]
)
def test_a_word_in_place_of_a_move(text):
    with pytest.raises(RecordError, match=r"move 2 .*'(oops|2222)' is not a move"):
        read(text, "standard")


def test_slips_at_the_very_end_are_not_taken_for_remarks_in_silence():
    for ending in ("\nBlack: c3c", " 2. oops oops"):
        with pytest.raises(RecordError, match=r"move 3 .* is not a move"):
            read(f"a1b2 i5h5{ending}", "standard")
    assert read("a1b2\noops", "standard").notes == ("'oops' on line 2 is taken as a remark.",)


@pytest.mark.parametrize("text", ["1. a1b2 i5h5 then c3d4", "1. a1b2 i5h5 oh dear 2. c3d4"])
def test_moves_after_a_word_are_not_dropped_with_it(text):
    with pytest.raises(RecordError, match=r"move 3 .* is not a move"):
        read(text, "standard")


def test_a_jump_in_the_numbers_is_pointed_out():
    jump = "Number 3 on line 2 follows 1: check that no move is missing or out of order"
    assert read("1. a1b2 i5h5\n3. c4c5d5 i9h8\n4. d4e5", "standard").notes == (f"{jump}.",)
    with pytest.raises(RecordError, match=f"move 3 .* is illegal. .*{jump}"):
        read("1. a1b2 i5h5\n3. e5e6 i9h8\n4. d4e5", "standard")
    for text in ("1. a1b2 i5h5 c4c5d5 i9h8 3. d4e5", "1. a1b2 i5h5\n3. c4c5d5 i9h8\n5. d4e5"):
        assert read(text, "standard").notes == ()


def test_a_layout_does_not_make_a_game_of_a_text_without_moves():
    with pytest.raises(RecordError, match="no moves"):
        read("Dear diary", "standard")


def test_an_illegal_move_is_named_for_the_layout_that_gets_furthest():
    moves = [*random_record("marble", "german-daisy", 23, seed=4).moves, "a1a1"]
    with pytest.raises(RecordError) as refusal:
        read("Title\n" + "\n".join(moves))
    assert re.fullmatch(
        r"line 25, move 24 \(White's in pair 12\): a1a1 is illegal\. .+ \(read from german-daisy.*",
        str(refusal.value),
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no moves"),
        (b"Dear diary", "no moves"),
        (b"a1b2 " * (MAX_BYTES // 5 + 1), "too large: the limit is 256 KB"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0\0\0\1\0\x08\6", "not plain text"),
        (b"a1b2\n{good i5h5\nc3d4 {bad}", "line 2: the comment .* has no }"),
        (b'[Layout "moon"] a1b2', "no layout is called 'moon'"),
        (b'[Record "Marble Push 2"] a1b2', "version 2"),
    ],
    ids=lambda value: str(value[:12]),
)
def test_what_is_no_record(data, cause):
    with pytest.raises(RecordError, match=cause):
        read(data)


def test_several_games_are_chosen_by_number():
    games = [random_record("marble", "standard", moves, seed=moves) for moves in (0, 4, 5)]
    text = "\n".join(map(write, games))
    with pytest.raises(SeveralGamesError, match="3 games: choose one with --number"):
        read(text)
    assert [read(text, number=number) for number in (1, 2, 3)] == games
    assert read(f"{CLEAN}\n1. c3d4", "standard", 2).moves == ("c3d4",)
    with pytest.raises(RecordError, match="no game 4"):
        read(text, number=4)


def test_any_damage_gives_a_legal_game_or_one_line():
    chance = random.Random(5)
    samples = [
        write(random_record("marble", "belgian-daisy", 12, seed=1, black="Ann")),
        write(random_record("penny", "bbww/wwbb/bwbw/wbwb b", 12, seed=1)),
        "sssss/ssssss/2sss2/8/9/3S4/2SSS2/SSSSSS/1SSSS 0 0 w 1 1\ni5f5 b1c1",
        f"Standard\n{CLEAN}",
    ]
    scraps = [*'{}()[]";:/\\.-x*#0 9\n\0\x1b²İ٣ß', "pass", "1-0", "1.", "3r", "e5", "9" * 5000]
    refused = 0
    for _ in range(400):
        text = chance.choice(samples)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(scraps) + text[at + chance.choice((0, 1, 5)) :]
        try:
            record = read(text.encode(chance.choice(("utf-8", "utf-16"))))
        except RecordError as error:
            assert str(error).isprintable() and len(str(error)) < 500, text
            refused += 1
        else:
            assert read(write(record)) == record, text
    assert 50 < refused < 375


@pytest.mark.parametrize("parting", [" 1-0\n", "\n\n", " 1-0\n\nA fine game.\n\n"])
@pytest.mark.parametrize("gap", ["", "\n"])
def test_each_typed_game_keeps_its_heading(parting, gap):
    moves = "1. a1b2 i5h5\n2. a2b3 i6h6"
    text = f"Ann v Bo\nStandard\n{moves}{parting}Cy v Di\nBelgian daisy\n"
    text += f"Result: White wins\n{gap}{moves}\n"
    first, second = (read(text, number=number) for number in (1, 2))
    assert (first.title, second.title, second.result) == ("Ann v Bo", "Cy v Di", "w")
    assert first.result == ("b" if "1-0" in parting else None)
    assert second.start.startswith("bb.ww")
    assert first.annotation(-1).comment == ("A fine game." if "fine" in parting else "")


@pytest.mark.parametrize(
    ("said", "result", "comment"),
    [
        ("Black wins", "b", ""),
        ("black resigned", "w", ""),
        ("Drawn", "draw", ""),
        ("6-3", None, "Result: 6-3"),
        ("?", None, ""),
    ],
)
def test_a_result_in_words_is_understood_or_kept(said, result, comment):
    record = read(f"Result: {said}\nLayout: standard\n{CLEAN}")
    assert (record.result, record.comment) == (result, comment)


def test_a_result_below_a_last_remark_is_still_this_games():
    assert read(f"Standard\n{CLEAN}\nA fine game.\nResult: 1-0\n").result == "b"
