"""Sorts a record's text into tags, titles and moves, without knowing the rules.

A line is either moves or a remark. Among moves, any other word is kept as a move, so that it is
refused by name in its turn and never skipped.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from marblepush.common.positions import looks_like_position
from marblepush.common.text import normalised
from marblepush.records.markup import ASIDE, Aside, TextLine, lines_of
from marblepush.records.sheet import Sheet, Written
from marblepush.records.words import Kind, Word, count, is_near_a_move, words_of

_FIELD = re.compile(
    r"[\W_]*(record|game|layout|variant|start|setup|position|fen|black|white|p1|p2|title|event"
    r"|date|site|notation|result)[\s*_]*[:=][\s*_]*(.*)",
    re.IGNORECASE,
)
_LABEL = re.compile(r"b|w|black|white|moves?|turn|result|score|no", re.IGNORECASE)
_ENDING = re.compile(
    r"resign(s|ed)?|wins?|won|lost|drawn?|agreed|timeout|end|etc|unfinished", re.IGNORECASE
)
_PAIR = (Kind.NUMBER, Kind.MOVE, Kind.MOVE)
_RESULT = r"(?:\*|1-0|0-1|1/2-1/2)"
_ONLY_MOVES = re.compile(r"(?:(?:[0-9]{1,3}\. )?(?:[a-i][1-9]){2,3}(?: |$))++")
_MARK_OR_ASIDE = re.compile(rf"[!?]{{1,2}}|\$[0-9]{{1,3}}(?!\d)|{ASIDE}")
# Who stands better, by its number in PGN. These are marks only straight after a move.
_SIGNS = {"=": 10, "∞": 13, "+=": 14, "=+": 15, "+/-": 16, "±": 16, "-/+": 17, "+-": 18, "-+": 19}
_SIGN = re.compile(rf"[!?]{{0,2}} ?({'|'.join(map(re.escape, _SIGNS))})(?!\S)")
_AROUND_A_REMARK = re.compile(rf"^(?:[\s!?,;:.|-]|\$\d+|{_RESULT})+|\s{_RESULT}\s*$")


def scan(text: str) -> Iterator[Sheet]:
    """At least one. Each comes as soon as it is whole, so that an archive is never held at once."""
    scanner = _Scanner()
    for line in lines_of(text):
        scanner.take(line)
        while len(scanner.sheets) > 2:
            yield scanner.sheets.pop(0)
    yield from scanner.finish()


def scan_variation(aside: Aside, game: str | None) -> Sheet | None:
    """None unless it holds moves, and no other words outside its own comments."""
    sheet = Sheet(aside.line)
    for line in lines_of(aside.text, aside.line):
        words = words_of(line.text, game)
        if line.fault or line.tags or count(words, Kind.PROSE, Kind.SLIP):
            return None
        gaps = _Gaps(line)
        for word in words:
            if word.kind is Kind.MOVE:
                gaps.close(sheet, word)
                sheet.moves.append(Written(word.text, line.number))
        gaps.close(sheet)
    return sheet if sheet.moves else None


class _Gaps:
    """What stands between the moves of a line. It belongs to the move before."""

    def __init__(self, line: TextLine) -> None:
        self._asides = iter(line.asides)
        self._text = normalised(line.text)
        self._at = 0

    def rest(self) -> str:
        return self._text[self._at :].replace(ASIDE, "")

    def close(self, sheet: Sheet, before: Word | None = None, with_marks: bool = True) -> None:
        """Takes the marks and asides up to this word, or else to the end of the line."""
        end = self._text.index(before.text, self._at) if before else len(self._text)
        for found in _MARK_OR_ASIDE.findall(self._text, self._at, end):
            if found == ASIDE:
                sheet.add_aside(next(self._asides))
            elif with_marks and sheet.moves:
                sheet.marks.setdefault(len(sheet.moves), []).append(found)
        if self._at and with_marks and sheet.moves and (sign := _SIGN.match(self._text, self._at)):
            sheet.marks.setdefault(len(sheet.moves), []).append(f"${_SIGNS[sign[1]]}")
        self._at = end + (len(before.text) if before else 0)


class _Scanner:
    def __init__(self) -> None:
        self.sheets = [Sheet()]
        self._past_tags = False  # a line without tags has followed the last sheet's
        self._ended = False  # the last sheet has no moves, only a result in their place
        self._next_fields: list[tuple[str, str]] = []  # typed below moves, for the next game
        self._heading: list[tuple[str, list[Word], int]] = []  # remarks, or the next game's titles
        self._after_gap = False  # the line before was empty

    def take(self, line: TextLine) -> None:
        for name, value in line.tags:
            if self._begins_a_game(name.lower()):
                self._begin(line.number)
            self.sheets[-1].add_tag(name, value)
        self._past_tags |= bool(self.sheets[-1].tags) and not line.tags
        self._take_text(line)
        self._after_gap = not line.text.strip()
        self.sheets[-1].fault = self.sheets[-1].fault or line.fault

    def finish(self) -> list[Sheet]:
        """Tags below the last moves belong to them, unless they repeat a name."""
        self._keep_heading_as_remarks()
        *above, last = self.sheets
        for name, value in self._next_fields:  # no game has followed
            if name.lower() not in (*last.tags, "position"):
                last.add_tag(name, value)
        if not above or last.moves or last.fault or last.tags.keys() & above[-1].tags:
            return self.sheets
        for name, value in last.written_tags:
            above[-1].add_tag(name, value)
        for aside in last.asides.get(0, ()):
            above[-1].add_aside(aside)
        return above

    def _begins_a_game(self, tag: str) -> bool:
        sheet = self.sheets[-1]
        if sheet.moves or sheet.fault or self._ended:
            return True
        is_first_again = len(sheet.tags) > 1 and tag == next(iter(sheet.tags))
        return tag in sheet.tags and (self._past_tags or is_first_again or tag == "record")

    def _begin(self, line: int) -> Sheet:
        self._keep_heading_as_remarks()
        self.sheets.append(Sheet(line))
        self._past_tags = self._ended = False
        self._next_fields = []
        return self.sheets[-1]

    def _take_text(self, line: TextLine) -> None:
        if _ONLY_MOVES.fullmatch(line.text):
            self._take_only_moves(line)
            return
        sheet, text = self.sheets[-1], line.text.replace(ASIDE, "").strip()
        if not text:
            for aside in line.asides:
                self._keep_heading_as_remarks()
                sheet.add_aside(aside)
            return
        self._ended |= bool(sheet.tags and not sheet.moves and re.fullmatch(_RESULT, text))
        gaps, words = _Gaps(line), words_of(text, sheet.game)
        if self._take_field(text, words) or self._take_position(text):
            gaps.close(sheet, with_marks=False)
            return
        if not sheet.moves:
            words = _without_title(sheet, text, words)
        words = _without_labels(words)
        if _are_moves(words, under_way=bool(sheet.moves)):
            self._take_moves(words, gaps, line.number)
        else:
            gaps.close(sheet, with_marks=not count(words, Kind.PROSE))
            self._take_remark(text, words, line.number)

    def _take_only_moves(self, line: TextLine) -> None:
        """Most of an archive's lines leave nothing to work out."""
        sheet = self.sheets[-1]
        for word in line.text.split():
            if word[-1] == ".":
                sheet = self._take_number(int(word[:-1]), line.number)
            else:
                self._keep_heading_as_remarks()
                sheet.moves.append(Written(word, line.number))
                sheet.result = sheet.last_words = ""

    def _take_field(self, text: str, words: list[Word]) -> bool:
        """A tag as people type it: `Black: Ann`."""
        sheet, named = self.sheets[-1], _FIELD.fullmatch(text)
        if not named or count(words, Kind.MOVE):
            return False
        if sheet.moves and any(map(is_near_a_move, words[1:])):
            return False
        name, value = named[1], named[2].strip('*_" ')
        is_repeated = name.lower() in sheet.tags
        is_heading = self._next_fields or self._heading
        if sheet.moves and (is_heading or (is_repeated and name.lower() != "result")):
            self._next_fields.append((name, value))
        elif not is_repeated:
            sheet.add_tag(name, value)
        return True

    def _take_position(self, text: str) -> bool:
        if not looks_like_position(position := normalised(text).strip('"`>, \t')):
            return False
        sheet = self.sheets[-1]
        # Below the moves, it is where they have led, or where the next game starts.
        if sheet.moves:
            if self._next_fields or self._heading:
                self._next_fields.append(("Position", position))
        elif "position" not in sheet.tags:
            sheet.add_tag("Position", position)
        elif position != sheet.tags["position"]:
            sheet.unread_positions += 1
        return True

    def _take_remark(self, text: str, words: list[Word], line: int) -> None:
        sheet = self.sheets[-1]
        if not sheet.moves:
            if any(map(str.isalpha, text)):
                sheet.titles.append(text)
            return
        is_apart = self._after_gap or self._heading or sheet.result
        is_title = count(words, Kind.PROSE) and not count(words, Kind.RESULT)
        may_head = is_apart and is_title and not any(_ENDING.fullmatch(w.text) for w in words)
        if self._after_gap or not may_head:
            self._keep_heading_as_remarks()
        if may_head:
            self._heading.append((text, words, line))
        else:
            _take_remark_on_moves(sheet, text, words, line)

    def _keep_heading_as_remarks(self) -> None:
        for remark in self._heading:
            _take_remark_on_moves(self.sheets[-1], *remark)
        self._heading.clear()

    def _take_moves(self, words: list[Word], gaps: _Gaps, line: int) -> None:
        """A few words may end the line, such as the way that the game ended."""
        remark = _start_of_remark(words)
        kept = words[:remark] + [word for word in words[remark:] if word.kind is Kind.RESULT]
        sheet = self.sheets[-1]
        for word, following in zip(kept, [*kept[1:], None], strict=False):
            if word.kind is Kind.RESULT:
                sheet.result = sheet.result or word.text
            elif word.kind is not Kind.NUMBER:
                self._keep_heading_as_remarks()
                gaps.close(sheet, word)
                sheet.moves.append(Written(word.text, line, word.kind is Kind.MOVE))
                sheet.result = sheet.last_words = ""  # that was the score so far
            elif following is not None and following.kind is Kind.MOVE:
                sheet = self._take_number(int(word.text), line)
        rest = gaps.rest()
        if prose := next((word for word in words[remark:] if word.kind is Kind.PROSE), None):
            gaps.close(sheet, prose)
        gaps.close(sheet, with_marks=not prose)
        if prose:
            _add_remark(sheet, rest, line)

    def _take_number(self, number: int, line: int) -> Sheet:
        """Numbers that start again begin the next game."""
        sheet = self.sheets[-1]
        last_number = next(reversed(sheet.numbers.values()), 0)
        if number == 1 and sheet.moves and (last_number > 1 or sheet.result):
            titles, self._heading = [text for text, _, _ in self._heading], []
            fields, sheet = self._next_fields, self._begin(line)
            sheet.titles += titles
            for name, value in fields:
                sheet.add_tag(name, value)
        sheet.numbers[len(sheet.moves)] = number
        return sheet


def _take_remark_on_moves(sheet: Sheet, text: str, words: list[Word], line: int) -> None:
    if count(words, Kind.PROSE):
        _add_remark(sheet, text, line)
    if len(words) == 1 and words[0].kind is Kind.PROSE and not _ENDING.fullmatch(words[0].text):
        sheet.remarks[len(sheet.moves)] = Written(words[0].text, line, well_formed=False)
    elif results := [word.text for word in words if word.kind is Kind.RESULT]:
        sheet.result = sheet.result or results[0]


def _add_remark(sheet: Sheet, text: str, line: int) -> None:
    sheet.add_aside(Aside(_AROUND_A_REMARK.sub("", text), line))
    sheet.last_words += f" {text}"


def _without_title(sheet: Sheet, text: str, words: list[Word]) -> list[Word]:
    """A title may share its line with the moves, if a colon or the number 1 parts them."""
    for parting in re.finditer(r":|(?<!\S)(?=1\.)", text[:200]):
        title, rest = words_of(text[: parting.start()]), words_of(text[parting.end() :][:200])
        if count(title, Kind.MOVE):
            break
        if count(title, Kind.PROSE) and count(rest[:4], Kind.MOVE) >= 2:
            sheet.titles.append(text[: parting.start()].strip())
            return words_of(text[parting.end() :])
    return words


def _without_labels(words: list[Word]) -> list[Word]:
    """One that ends a phrase, as in `good move`, is no label."""
    is_phrase = (
        len(words) > 1 and words[-2].kind is Kind.PROSE and not _LABEL.fullmatch(words[-2].text)
    )
    labelled, last = (words[:-1], words[-1:]) if is_phrase else (words, [])
    return [word for word in labelled if not _LABEL.fullmatch(word.text)] + last


def _are_moves(words: list[Word], under_way: bool) -> bool:
    moves, prose = count(words, Kind.MOVE), count(words, Kind.PROSE)
    numbered = len(words) > 1 and words[0].kind is Kind.NUMBER
    first = words[numbered] if words else None
    if first is None:
        return False
    if under_way:
        if first.kind is Kind.MOVE or is_near_a_move(first):
            return True
        if numbered and len(words) <= 3:
            return True
        if len(words) == 1 and first.kind is Kind.SLIP:
            return not first.text.isdigit()
        return moves > 0 and (prose < 2 or moves >= prose)
    if not prose:
        return moves > 0 or all(map(is_near_a_move, words[numbered:]))
    # `3D` and `pass` are moves, but also turn up in titles.
    sure = sum(word.kind is Kind.MOVE and (numbered or _has_cells(word.text)) for word in words)
    return sure > 0 and (first.kind is Kind.MOVE or prose < 2 or moves >= prose)


def _has_cells(text: str) -> bool:
    return text[0].isalpha() and text[1].isdigit()


def _start_of_remark(words: list[Word]) -> int:
    kinds = [word.kind for word in words]
    # After a whole pair no move is due, so a remark may be one word, or name a move.
    if kinds[: len(_PAIR) + 1] == [*_PAIR, Kind.PROSE]:
        rest = words[len(_PAIR) :]
        is_worded = count(rest, Kind.PROSE) > count(rest, Kind.MOVE, Kind.SLIP)
        if is_worded and (Kind.NUMBER, Kind.MOVE) not in pairwise(kinds[len(_PAIR) :]):
            return len(_PAIR)
    start = len(words)
    while start and kinds[start - 1] in (Kind.PROSE, Kind.RESULT, Kind.NUMBER):
        start -= 1
    prose = [word.text for word in words[start:] if word.kind is Kind.PROSE]
    is_phrase = start > 0 and len(prose) > 1 and kinds[start] is not Kind.NUMBER
    return start if is_phrase or any(map(_ENDING.fullmatch, prose)) else len(words)
