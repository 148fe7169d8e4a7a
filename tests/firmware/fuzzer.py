"""Feeds the firmware's parsers with damaged input, on either runtime, and prints how it went.

    fuzzer.py stored|link|text SEED CASES FLASH

Checksums are always right, so that the damage reaches the parser. Viper checks no bounds, so the
two runtimes must also agree on what they make of a text: `digest` sums that up.
"""

import gc
import json
import sys
from binascii import crc32

from marblepush.common.game_files import GAME_FILES
from marblepush.sim import disk
from marblepush.sim.chips import Clock
from marblepush.sim.chips.flash import Flash
from marblepush.sim.rig import Rig
from pushboard.core.moves import IllegalMoveError, MalformedError
from pushboard.core.pads import key_pad
from pushboard.core.rng import Random
from pushboard.games import describe, new_game
from pushboard.link import frames
from pushboard.storage import crashlog
from pushboard.storage.envelope import seal, unseal
from pushboard.storage.store import Store
from tools.monkey.games import ADDED, GAMES
from tools.monkey.quick_disk import QuickDisk

ODD_JSON = (
    'null true -1 0 1 2 1.5 1e999 NaN 255 1073741823 4294967296 "" "marble" "penny" "puzzle" '
    '"expert" "\\u0000" "\\ud800" "é²" "GRBW" "ff00" [] [[]] [1,"a"] [[4,5,8]] {} {1:2} '
    '{[]:1} {"a"}'
).split() + ["9" * 700, "[" * 400 + "]" * 400, '"' + "0" * 192 + '"', '"' + "f" * 192 + '"']
SCRAPS = list("bw./ -x0159\n\0\t²٣İß") + ["", "pass", "b" * 15, "." * 9, "400", "9" * 99]
POSITIONS = {
    "marble": (
        "bb.ww.w..bwb.b...w....w.....bbw....wb....b.wwwwb.b...b...wb.b w 399",
        "bbbbbwwwwwb.....wb......wb.......wb.......w.................. b",
        "german daisy",
    ),
    "penny": (
        "wbww/...b/...b/...w b 4 5 11 ...w/wbwb/...b/...w",
        "bwbwbwbwb/........w b 0 0 39",
        "b/w/b/w/b/w/b/w w 4 4",
        "bwbw/wbwb/bwbw/wbwb b",
    ),
    "yavalath": ("bb.bw.ww" + "." * 53 + " w 196 0 0 7", "bbbbw.ww" + "." * 53 + " w 7 b", "start"),
}
BODIES = {
    "welcome": {"link": 1, "think_ms": 500, "watch": True},
    "answer": {"move": "a1b2", "good": ["a1b2"], "losing": []},
    "load": {
        "game": "penny",
        "position": POSITIONS["penny"][0],
        "person": "w",
        "start": POSITIONS["penny"][0],
        "moves": "BwAIAA==",
        "opponent": "easy",
        "answer": "wrong",
    },
    "load added": {
        "game": "yavalath",
        "position": POSITIONS["yavalath"][0],
        "start": "start",
        "moves": "BwAIAA==",
    },
    "game": {"number": 1, "current": "marble"},
    "match": {
        "game": "marble",
        "start": "standard",
        "moves": "",
        "seat": "b",
        "online": "abc123",
        "here": True,
        "names": ["Ann", "Bo"],
        "control": [60, 2],
        "clock": [50_000, 40_000],
        "paused": False,
        "offer": "b",
    },
    "match move": {"move": "a1b2", "moves_played": 0, "position": "", "draw": "b"},
    "match ending": {"result": "b", "ended_by": "time", "done": "draw", "whole": True},
    "match manners": {"decline": "w", "resign": "w", "rematch": True, "practice": False},
    "wiring": {
        "led_ma": 12,
        "led_pin": 2,
        "colour_order": "GRB",
        "bus_pins": [[4, 5, 8], [6, 7, 9]],
    },
}
RECORDS = ("marble", "penny", "settings", "library", "puzzles", "calibration", "wiring")


class Fuzzer:
    def __init__(self, seed, flash):
        self.below = Random(seed).below
        self.counts = {"accepted": 0, "refused": 0, "digest": 0}
        with open(flash, "r+b") as image:
            files = disk.mount(Flash(Clock(), image))
            self.files = {name: files.read(name) for name in files.names()}
        self.rig = Bench(self.files, open(flash, "r+b"))
        self.rig.begin_a_match()
        self.rig.request("match", json.dumps(BODIES["match ending"]).encode())
        self.save_of_a_match = self.rig.stored("marble")
        self.rig.request("match", b'{"seat":null}')
        self.rig.request("load", b'{"game":"yavalath","position":"start"}')
        self.rig.tap(key_pad("friend"))
        for move in ("e5", "a1", "c3"):
            self.rig.move(move)
        self.save_of_yavalath = self.rig.stored("yavalath")

    def pick(self, choices):
        return choices[self.below(len(choices))]

    def spoilt_text(self, text):
        for _ in range(self.below(3)):
            at = self.below(len(text) + 1)
            text = text[:at] + self.pick(SCRAPS) + text[at + self.pick((0, 1, 1, 1, 4)) :]
        return text

    def spoilt_bytes(self, data):
        for _ in range(1 + self.below(3)):
            at = max(self.below(len(data) + 1), self.below(len(data) + 1))  # moves come last
            scrap = bytes((self.below(256),)) if self.below(3) else self.pick(SCRAPS).encode()
            data = data[:at] + scrap + data[at + self.pick((1, 1, 1, 0, 3, 999)) :]
        return data

    def spoilt_json(self, fields):
        texts = {name: json.dumps(fields[name]) for name in fields}
        for _ in range(1 + self.below(2)):
            name = self.pick(sorted(fields) + ["pads", "reset"])
            if isinstance(fields.get(name), str) and self.below(2):
                texts[name] = '"' + self.spoilt_text(fields[name]).replace("\n", "") + '"'
            else:
                texts[name] = self.pick(ODD_JSON)
        data = ("{" + ",".join(f'"{name}":{texts[name]}' for name in sorted(texts)) + "}").encode()
        return data if self.below(8) else self.spoilt_bytes(data)

    def count(self, accepted):
        self.counts["accepted" if accepted else "refused"] += 1

    def text(self):
        name = self.pick(GAMES)
        self.case = position = self.spoilt_text(self.pick(POSITIONS[name]))
        try:
            game = new_game(name, position)
        except MalformedError:
            self.count(False)
            return
        self.count(True)
        assert new_game(name, game.text()).text() == game.text()
        for _ in range(4):
            legal = game.legal_moves()
            if legal:
                self.case = position, self.spoilt_text(game.move_text(self.pick(legal)))
                try:
                    move = game.parse_move(self.case[1])
                except (MalformedError, IllegalMoveError):
                    continue
                assert move in legal
                game.push(move)
        game.replay([self.below(1 << self.pick((7, 12, 16)))])
        if game.legal_moves() and not self.below(8):
            search = describe(name).new_search(game)
            search.start("easy", 1)
            search.run(40)
            assert search.best in game.legal_moves()
        self.counts["digest"] = crc32(game.text().encode(), self.counts["digest"])

    def stored(self):
        files = QuickDisk()
        for name in self.files:
            files.write(name, self.files[name])
        store, name = Store(files), self.pick(RECORDS + GAMES + ("file", "crashes"))
        if name == "file":
            name = self.pick(sorted(self.files))
            self.case = self.spoilt_bytes(unseal(self.files[name]))
            files.write(name, seal(self.case))
        elif name == "crashes":
            entry = self.spoilt_json(crashlog.crashes_in(self.files[name])[0])
            self.case = b"[" + entry + b"]"
            files.write(name, seal(self.case))
        else:
            sound = self.save_of_a_match if name == "marble" and self.below(2) else store.get(name)
            sound = self.save_of_yavalath if name == "yavalath" else sound
            is_json = name not in GAMES
            self.case = (
                self.spoilt_json(dict(store.get_json(name), clock=[60, 2]))
                if is_json
                else self.spoilt_bytes(sound)
            )
            store.put(name, self.case)
            while store.queue:
                store.save_next()
        crashlog.record_crash(files, "the last")
        assert crashlog.crashes_in(files.read("crashes"))[-1]["text"] == "the last"

        rig = self.rig
        rig.files = files
        rig.power_cycle()
        self.count(rig.show()["moves_played"] == 43)
        rig.request("games", b"{}")
        rig.request("game", b'{"number":%d}' % (1 + self.below(3)))
        rig.request("diagnose", b"{}")
        rig.hold(key_pad("friend"))
        for key in "undo undo easy game undo game undo game hint new".split():
            rig.check_report()
            rig.tap(key_pad(key))
        rig.request("match", b'{"seat":null}')
        rig.request("load", b'{"game":"marble","position":"belgian-daisy"}')
        rig.wait(400_000)
        rig.power_cycle()
        assert rig.show()["position"].startswith("bb.wwbbbwww"), "the board no longer saves"

    def link(self):
        rig, kind = self.rig, self.pick(sorted(BODIES))
        body = BODIES[kind]
        if kind.startswith("match ") and self.below(4):
            rig.begin_a_match()
            body = dict(body, position=rig.show()["position"])
        elif kind == "answer":  # there must be a question
            rig.request("match", b'{"seat":null}')
            rig.request("welcome", json.dumps(BODIES["welcome"]).encode())
            rig.request("load", b'{"game":"marble","position":"standard"}')
            rig.tap(key_pad("hint" if self.below(2) else "friend"))
        self.case = kind.split()[0], self.spoilt_json(body)
        self.count("reply" in rig.request(*self.case))
        assert "reply" in rig.request("status", b"{}"), "the board no longer answers"
        rig.check_report()


class Bench(Rig):
    """Its files are the caller's, and so is its cable."""

    def __init__(self, files, image):
        self.files = QuickDisk()
        for name in files:
            self.files.write(name, files[name])
        self._decoder, self._question, self._ident = frames.Decoder(), 0, 0
        super().__init__(0, image, {}, None, tuple(ADDED))
        self.cable.plug(False)

    def request(self, kind, body):
        """The kinds of frame that come back."""
        self._listen(20)
        self._ident += 1
        content = f"{self._question if kind == 'answer' else self._ident} {kind} ".encode() + body
        self.cable.send((b"~" + content + b"*%08x\n" % crc32(content)).hex())
        return self._listen(3)

    def check_report(self):
        assert "This game has stopped" not in json.dumps(self.show()), self.show()["prompt"]

    def begin_a_match(self):
        self.request("match", b'{"seat":null}')
        assert "reply" in self.request("match", json.dumps(BODIES["match"]).encode())

    def stored(self, name):
        return self._app._services.store.get(name)

    def _listen(self, turns):
        kinds = []
        for turn in range(turns):
            for frame in self._decoder.feed(bytes.fromhex(self.cable.receive())):
                kinds.append(frame.kind)
                if frame.kind in ("think", "rate"):
                    self._question = frame.ident
            if turn and not self._app._services.laptop.outbox:
                break
            self.wait(60_000)
        return kinds

    def _new_port(self):
        port = super()._new_port()
        port.files = self.files
        return port


def main(part, seed, cases, flash):
    if sys.implementation.name == "micropython":
        gc.threshold(1_000_000)
    GAME_FILES.giving(ADDED)
    fuzzer = Fuzzer(int(seed), flash)
    for _ in range(int(cases)):
        try:
            getattr(fuzzer, part)()
        except Exception:
            print("failed on", repr(fuzzer.case)[:1500])
            raise
    print(json.dumps(fuzzer.counts))


if __name__ == "__main__":
    main(*sys.argv[1:])
