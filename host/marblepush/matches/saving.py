"""Keeps a match's games as records."""

import datetime
from pathlib import Path

from marblepush.common.errors import UserError
from marblepush.matches.match import Played
from marblepush.matches.referee import Ending
from marblepush.records import Record, write
from pushboard.core.sides import BLACK, RESULTS, SIDE_NAMES, other

_SAMPLE_BYTES = 1024


class GameFile:
    """Games go after what the file holds, each as it ends, so that nothing is ever lost."""

    def __init__(self, path: Path, a: str, b: str, seed: int) -> None:
        """Raises OSError or UserError at once if games cannot be added to the file."""
        self._path, self._players = path, (a, b)
        self._title = f"Match with seed {seed}"
        path.open("ab").close()
        if path.is_file():
            with path.open("rb") as file:
                if b"\0" in file.read(_SAMPLE_BYTES):  # as in UTF-16, which PowerShell writes
                    raise UserError(f"{path} is not UTF-8 text, so games cannot be added to it")

    def add(self, played: Played) -> None:
        text = write(self._record(played)).encode()
        with self._path.open("ab") as file:
            file.write(b"\n" + text if file.seekable() and file.tell() else text)

    def _record(self, played: Played) -> Record:
        pairing, verdict = played.pairing, played.verdict
        black, white = self._players if pairing.side_of_a == BLACK else reversed(self._players)
        tags = [("Round", str(pairing.number + 1)), ("Opening", pairing.layout)]
        if verdict.ending is Ending.FORFEIT:
            loser = SIDE_NAMES[other(verdict.outcome)]
            tags += [("Termination", "forfeit"), ("Forfeit", f"{loser} {verdict.fault}")]
        return Record(
            pairing.game_name,
            pairing.position,
            verdict.moves,
            RESULTS[verdict.outcome],
            black,
            white,
            self._title,
            datetime.date.today().isoformat(),
            tags=tuple(tags),
        )
