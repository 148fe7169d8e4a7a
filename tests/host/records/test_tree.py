"""Comments, marks, variations and tags, in and out."""

import random
from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from marblepush.records import Annotation, Line, Record, RecordError, read, write
from marblepush.records.annotating import MAX_DEPTH
from marblepush.records.reading import read_file
from marblepush.records.record import ENDINGS
from marblepush.records.tree import MARKS
from pushboard.games.about import about
from support.marble_games import BLACK_STUCK, scattered
from support.paths import DATA
from support.records import random_record, spelled

SCRAPS = [*'{}()[]";\\#%*!?$ \n\r\t\0\x1b\u2028\u202e“é李', "/*", "//", ":(", "&#123;", "1-0"]
SCRAPS += ["a1b2", "\n1. ", '\n\n[Event "x"]\n[Black "y"]\n', "resigns", "standard", "<b>"]
TEXTS = st.lists(st.sampled_from(SCRAPS), max_size=8).map("".join) | st.text(max_size=20)
STARTS = st.sampled_from([*about("marble").layouts, BLACK_STUCK]) | st.integers(0, 99).map(
    scattered
)


def whole(record):
    return record, record.line(), record.tags, record.ended_by


def grown(record, texts, chance, depth=2):
    """Its moves, with random annotations."""
    annotations = []
    for position in record.positions()[:-1]:
        branches = [
            random_record(record.game, position, chance.randint(1, 3), chance.random())
            for _ in range(chance.choice((0, 0, 0, 1, 2)) if depth else 0)
        ]
        annotations.append(
            Annotation(
                chance.choice(["", *texts]),
                tuple(chance.sample([*MARKS, "$14", "$3"], chance.choice((0, 0, 1, 2)))),
                tuple(grown(branch, texts, chance, depth - 1) for branch in branches),
            )
        )
    return Line(record.moves, tuple(annotations), chance.choice(["", *texts]))


@pytest.mark.parametrize(
    ("game", "format"),
    [("penny", None), *(("marble", name) for name in (None, "aba-pro", "nacre", "playstrategy"))],
)
@settings(max_examples=15, derandomize=True, deadline=None, database=None, phases=[Phase.generate])
@given(
    start=STARTS,
    seed=st.integers(0, 10**6),
    texts=st.lists(TEXTS, min_size=4, max_size=4),
    ended_by=st.sampled_from([None, *ENDINGS]),
)
def test_export_then_import_gives_the_same_tree(game, format, start, seed, texts, ended_by):
    chance = random.Random(seed)
    start = start if game == "marble" else "bbww/wwbb/bwbw/wbwb b"
    start = random_record(game, start, chance.choice((0, 0, 1, 31)), seed).positions()[-1]
    fields = dict(zip(("black", "white", "title"), texts, strict=False))
    record = random_record(game, start, chance.randint(0, 12), seed, **fields)
    record = replace(
        record.with_line(grown(record, texts, chance)),
        result=record.result or chance.choice([None, "b", "w", "draw"]),
        tags=(("Site", texts[3]), ("Round", "2")),
        ended_by=ended_by,
    )
    text = write(record, format)
    assert whole(read(text.encode())) == whole(record)
    assert whole(read(f"{text}\n{text}\n{text}", number=2)) == whole(record)


@pytest.mark.parametrize("notation", about("marble").notations)
def test_an_export_spells_its_moves_as_that_program_does(notation):
    record = random_record("marble", "german-daisy", 150, seed=3)
    words = write(record, notation.lower()).partition("\n\n")[2].split()
    assert [word for word in words if word[0].isalpha()] == spelled(record, notation)


def test_the_tags_of_an_export():
    record = Record("marble", "belgian-daisy", ("a1b2",), black="Ann", ended_by="time")
    assert write(record, "nacre") == (
        '[Black "Ann"]\n[Variant "belgian"]\n[Result "*"]\n[Notation "Nacre"]\n'
        '[Termination "time"]\n\n1. a1d4 *\n'
    )
    fen = "ss1SS/sssSSS/1ss1SS1/8/9/8/1SS1ss1/SSSsss/SS1ss 0 0 b 0 1"
    assert f'[P1 "Ann"]\n[Result "*"]\n[Variant "Abalone"]\n[SetUp "1"]\n[FEN "{fen}"]' in write(
        record, "playstrategy"
    )
    with pytest.raises(RecordError, match="Push a Penny cannot be written as nacre"):
        write(Record("penny", "bbww/wwbb/bwbw/wbwb b"), "nacre")


def test_the_stored_record_with_annotations():
    path = DATA / "record-annotated-v1.txt"
    record = read_file(path)
    inner = Line(("i9h8",), (Annotation("or this"),))
    notes = (Annotation(marks=("?!", "$15")), Annotation(variations=(inner,)))
    variations = (Line(("c3c5d4", "i5h5", "a1b2"), notes), Line(("a5b5",)))
    assert record.annotations == (
        Annotation("The {usual} start.\nA second line.", ("!",), variations),
        Annotation(),
        Annotation(marks=("??",)),
    )
    assert (record.comment, record.tags) == ("A short one.", (("Round", "3"),))
    assert (record.title, record.result, record.ended_by) == ('Club "open"', "b", "resignation")
    assert write(record) == path.read_text("utf-8")


@pytest.mark.parametrize(
    "text",
    [
        "a1b2 {too slow} i5h5",
        "a1b2 (too slow) i5h5",
        "a1b2 [too slow] i5h5",
        "a1b2 /* too slow */ i5h5",
        "a1b2 ; too slow\ni5h5",
        "a1b2 // too slow\ni5h5",
        "a1b2\n# too slow\ni5h5",
        "a1b2 - too slow\ni5h5",
        "a1b2\ntoo slow\ni5h5",
        "a1b2 {too} {slow} i5h5",
    ],
)
def test_every_kind_of_comment_is_kept(text):
    assert read(text, "standard").annotations == (Annotation("too slow"),)


def test_a_sign_of_who_stands_better_is_a_mark():
    record = read("1. a1b2!? += i5h5 (1... i6h6 +-) 2. c4c5d5=", "standard")
    assert write(record).endswith("\n1. a1b2!? $14 i5h5 (1... i6h6 $18) 2. c4c5d5 $10 *\n")


def test_a_tag_cannot_stand_in_for_a_field():
    with pytest.raises(ValueError, match="Black is not one of the other tags"):
        Record("marble", "standard", tags=(("Black", "Ann"),))


def test_a_variation_that_cannot_be_played_is_kept_as_a_comment():
    record = read("1. a1b2 (1. e5e6 i5h5) i5h5 (i6h6 is better)", "standard")
    assert [said.comment for said in record.annotations] == ["1. e5e6 i5h5", "i6h6 is better"]
    assert record.notes == ("The variation on line 1 is not legal, so it is kept as a comment.",)
    deep = read("a1b2 " + "(a1b2 " * 2000 + ")" * 2000, "standard")
    assert f"more than {MAX_DEPTH} deep" in deep.notes[0]
    assert read(write(deep)).line() == deep.line()


def test_annotations_stay_with_their_move_past_an_unwritten_pass():
    record = read("b1c1! {free}", BLACK_STUCK)
    assert record.annotations == (Annotation(), Annotation("free", ("!",)))


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ('[Termination "Abandon"] a1b2', "resignation"),
        ('[Termination "Au temps"] a1b2', "time"),
        ('[Termination "Time forfeit"] a1b2', "time"),
        ('[Termination "Déco"] a1b2', "abandonment"),
        ('[Termination "Match nul"] a1b2', "agreement"),
        ('[Termination "Normal"] a1b2', None),
        ("1. a1b2 i5h5 Black resigns 0-1", "resignation"),
        ("1. a1b2 i5h5 Black should resign soon", None),
        ("1. a1b2 i5h5\nI agree with this move", None),
        ("a1b2\nI nearly resigned here\ni5h5", None),
    ],
)
def test_how_the_game_ended_is_understood_and_keeps_its_words(text, ending):
    record = read(text, "standard")
    assert record.ended_by == ending
    assert text.partition("]")[0] in write(record) or "[" not in text
    assert whole(read(write(record))) == whole(record)


def test_a_long_tag_is_cut_and_is_never_taken_for_moves():
    record = read(f'[Layout "standard"]\n[Opening "{"a5b5 i9h9 " * 60}"]\n\n1. a1b2')
    assert (record.moves, record.tags) == (("a1b2",), (("Opening", ("a5b5 i9h9 " * 50).strip()),))


def test_a_record_takes_moves_as_a_position_does_and_checks_its_result():
    record = Record("marble", "standard", ("a1b2", "i5h5"))
    assert Record("marble", "standard", "a1b2 i5h5") == record
    assert Record("marble", "standard", ["a1b2", "i5h5"]) == record
    with pytest.raises(ValueError, match="not '1-0'"):
        Record("marble", "standard", result="1-0")


def test_a_list_of_positions_says_that_only_its_first_is_read():
    positions = Record("marble", "standard", "a1b2 i5h5").positions()
    record = read("\n".join(positions))
    assert record.start == positions[0]
    assert record.notes == ("Only the first of 3 positions is read.",)


def test_moves_may_be_one_text_and_tags_a_mapping():
    assert Line("a1b2 i5h5").moves == ("a1b2", "i5h5")
    assert Record("marble", "standard", tags={"Ab": "x"}).tags == (("Ab", "x"),)
