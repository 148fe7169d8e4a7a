"""What a game's tags and titles say: who played, from where, and how it ended."""

import re

from marblepush.common.positions import Start, looks_like_position, read_position
from marblepush.common.text import normalised, quoted
from marblepush.records.errors import RecordError, UnknownGameError
from marblepush.records.record import ENDINGS, FIELD_TAGS, Summary, game_called, plain
from marblepush.records.sheet import Sheet
from pushboard.core.moves import GameError, MalformedError
from pushboard.games import GAMES, game_names
from pushboard.games.about import About, about

VERSION = 1
RESULT_TEXTS = {"b": "1-0", "w": "0-1", "draw": "1/2-1/2", None: "*"}

_POSITION_TAGS = ("position", "fen", "start", "layout")
_LOOSE_TAGS = ("setup", "variant", "game")  # may name a layout, or something else altogether
_STAND_IN_TAGS = {"title": "event", "p1": "black", "p2": "white"}
_PLAYSTRATEGY_LAYOUT = "belgian-daisy"
_RESULT_IN_WORDS = re.compile(
    r"\s*(?:(?P<b>black (?:wins|won)|white (?:resign|los))"
    r"|(?P<w>white (?:wins|won)|black (?:resign|los))|(?P<draw>(?:a )?draw))",
    re.IGNORECASE,
)
_NO_LAYOUT = re.compile(r"[\W\d]*|abalone|normal|default|none|unknown|from ?position", re.I)
_LARGER_BOARD = re.compile(r"grand[\W_]*abalone", re.IGNORECASE)
_LARGER_BOARDS_MOVE = re.compile(r"(?=.*(?:[jk]|1[01]))(?:[a-k](?:1[01]|[1-9])){2,3}", re.I)
# In English, and in the French of the public archives, where `Abandon` is a resignation.
_ENDING_WORDS = {
    "abandonment": r"abandon(ed|ment)|d[ée]co(nnexion)?|disconnect\w*",
    "resignation": r"resign\w*|abandon",
    "time": r"^time|on time|time ?out|out of time|temps",
    "agreement": r"agree\w*|match nul",
    "rules": r"^rules|au score",
}


def check(sheet: Sheet) -> None:
    """Raises RecordError if this program cannot read such a game at all."""
    match = re.fullmatch(r"marble push (\d+)", sheet.tags.get("record", "").strip().lower())
    if match and match[1] != str(VERSION):
        raise RecordError(
            f"the record is of version {match[1]}, and this program reads version {VERSION}: "
            "update marblepush"
        )
    if sheet.fault:
        raise RecordError(sheet.fault)
    if _is_of_a_larger_board(sheet):
        raise RecordError("this is Grand Abalone, which is played on another board")
    if sheet.game is None:
        return
    if sheet.game not in game_names():
        raise UnknownGameError(sheet.game)
    try:
        about(sheet.game)
    except GameError as error:
        raise RecordError(str(error)) from None


def stated_start(sheet: Sheet) -> Start | None:
    """Raises RecordError for one that is stated but cannot be read: no other may stand in."""
    for tag in _POSITION_TAGS:
        if _is_a_start(tag, text := sheet.tags.get(tag, "").strip()):
            start = read_start(text, sheet.game, f"the record's {tag}")
            if (before := sheet.tags.get("movesbefore")) and about(start.game).notations:
                text = f"{start.position.rpartition(' ')[0]} {before}"
                return read_start(text, start.game, "the record's MovesBefore")
            return start
    facts = about(sheet.game or GAMES[0])
    loose = {tag: sheet.tags.get(tag, "") for tag in _LOOSE_TAGS}
    if is_playstrategy(sheet) and facts.layout_named(loose["variant"]) == "standard":
        loose["variant"] = ""  # in PGN, that means the usual rules
    for text in (*loose.values(), *sheet.titles):
        if facts.layout_named(text) or looks_like_position(text):
            return read_start(text, sheet.game, "the record's start")
    for text in (loose["variant"], loose["setup"]):
        if len(mentioned := layouts_mentioned(facts, text)) == 1:
            return read_position(mentioned.pop(), facts.name)
        if not _names_no_layout(text):
            raise RecordError(
                f"the variant {quoted(text)} is not a layout that we know",
                "add a Position tag, or give the position with --layout",
            )
    return read_position(_PLAYSTRATEGY_LAYOUT) if is_playstrategy(sheet) else None


def read_start(text: str, game: str | None, source: str) -> Start:
    try:
        return read_position(text, game)
    except MalformedError as error:
        raise RecordError(f"{source} cannot be read: {error}") from None


def layouts_mentioned(game: About, text: str) -> set[str]:
    words = "-" + "-".join(re.findall(r"[a-z]+", text.lower())) + "-"
    return {name for name in game.layouts if f"-{name}-" in words}


def is_playstrategy(sheet: Sheet) -> bool:
    return "p1" in sheet.tags or "playstrategy" in sheet.tags.get("site", "").lower()


def players(sheet: Sheet) -> tuple[str, str]:
    tags = sheet.tags
    return tags.get("black", tags.get("p1", "")), tags.get("white", tags.get("p2", ""))


def summary(sheet: Sheet) -> Summary:
    """What the text says of the game, without playing it."""
    date, black, white = map(plain, (sheet.tags.get("date", ""), *players(sheet)))
    return Summary(sheet.game or GAMES[0], date, black, white, len(sheet.moves), result(sheet))


def titles(sheet: Sheet) -> list[str]:
    """The title, which may be empty, and then the other lines of words above the moves."""
    tagged = sheet.tags.get("event", sheet.tags.get("title"))
    first, *rest = sheet.titles or [""] if tagged is None else [tagged, *sheet.titles]
    return [first, *(text for text in rest if not _is_a_layout(sheet, text))]


def result(sheet: Sheet) -> str | None:
    for said in (sheet.tags.get("result", ""), sheet.result):
        text = re.sub(r"0[.,]5", "1/2", normalised(said).replace(" ", "").replace(":", "-"))
        for meant, written in RESULT_TEXTS.items():
            if meant is not None and text == written:
                return meant
        if worded := _RESULT_IN_WORDS.match(said):
            return worded.lastgroup
    return None


def unread_result(sheet: Sheet) -> str:
    """The result as it was typed, if that says something that is not understood."""
    said = sheet.tags.get("result", "")
    return f"Result: {said}" if any(map(str.isalnum, said)) and result(sheet) is None else ""


def ended_by(sheet: Sheet) -> str | None:
    """A remark such as "White should resign" ends no game, so words count only beside a result."""
    return ending_meant(sheet.tags.get("termination", sheet.last_words if result(sheet) else ""))


def ending_meant(text: str) -> str | None:
    found = (
        ending
        for ending, words in _ENDING_WORDS.items()
        if re.search(rf"\b(?:{words})\b", text, re.IGNORECASE)
    )
    return next(found, None)


def other_tags(sheet: Sheet) -> tuple[tuple[str, str], ...]:
    """Those that say more than a record's fields do."""
    kept, seen = [], set()
    for name, value in sheet.written_tags:
        tag = name.lower()
        is_first = tag not in seen
        seen.add(tag)
        if tag in FIELD_TAGS or _is_a_start(tag, value.strip()):
            continue
        if is_first and (
            (tag in _STAND_IN_TAGS and _STAND_IN_TAGS[tag] not in sheet.tags)
            or (tag == "termination" and value in ENDINGS)
            or (tag == "game" and sheet.game is not None)
            or (tag in _LOOSE_TAGS and _is_a_layout(sheet, value))
            or (tag in ("setup", "variant") and (value == "custom" or _names_no_layout(value)))
        ):
            continue
        kept.append((name, value))
    return tuple(kept)


def _is_a_start(tag: str, text: str) -> bool:
    """`Start` may also be the time of day."""
    if tag not in _POSITION_TAGS or not text.strip("?-"):
        return False
    return tag != "start" or not text[0].isdigit() or "/" in text or looks_like_position(text)


def _is_a_layout(sheet: Sheet, text: str) -> bool:
    return bool(about(sheet.game or GAMES[0]).layout_named(text)) or looks_like_position(text)


def _names_no_layout(text: str) -> bool:
    return bool(_NO_LAYOUT.fullmatch(text.strip()) or game_called(text))


def _is_of_a_larger_board(sheet: Sheet) -> bool:
    """One space beyond our board may be a slip of the pen, but several are not."""
    if any(_LARGER_BOARD.search(sheet.tags.get(tag, "")) for tag in (*_LOOSE_TAGS, "layout")):
        return True
    slips = (move.text for move in sheet.moves if not move.well_formed)
    return len(set(filter(_LARGER_BOARDS_MOVE.fullmatch, slips))) > 1
