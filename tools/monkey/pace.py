"""A simulated board that can be made quicker, or as short of memory as a Pico."""

import gc
import sys

from marblepush.common.game_files import GAME_FILES
from marblepush.sim.chips.flash import BLOCK_BYTES, BLOCKS
from marblepush.sim.rig import Rig
from pushboard.games import GAMES
from pushboard.modes import loader
from tools.monkey.games import ADDED
from tools.monkey.quick_disk import QuickDisk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from marblepush.sim.cable import CallHost
    from marblepush.sim.chips.flash import Flash
    from marblepush.sim.port import SimulatedPort

_AT_ONCE_US = 2_000
_STRIDE_US = 400_000
_FINGER_STRIDE_US = 40_000  # a finger is gone before a longer stride ends
_STRIDES_IN_A_WAIT = 24
_SLICE_NODES = 1000
_COLLECT_AFTER_BYTES = 1_000_000  # the unix port allocates slowly in a heap full of garbage
_VIPER_RECORD_BYTES = 32  # the unix port lists for good where it has put each function's code
_GAME_PACKAGES = tuple(f"pushboard.games.{name}" for name in GAMES + ("maker",))


class Shard:
    """What a seed stands for. All that is slow is left to a few shards in each twenty."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.cuts_power = seed % 4 != 0  # which would hide a leak
        self.has_littlefs = seed % 20 in (1, 7, 8, 11)
        self.unloads_modes = seed % 20 in (4, 5)
        self.is_hurried = seed % 20 != 7


class PacedRig(Rig):
    """A hurried board is late for all that can wait, such as the frames of a slide."""

    def __init__(self, shard: Shard, image: "BinaryIO", host: "CallHost") -> None:
        """`image` is an empty file. A flash in the heap would slow every collection."""
        self._stride_us = _STRIDE_US if shard.is_hurried else 0
        self._quick_disk = None if shard.has_littlefs else QuickDisk()
        self._core: list[str] | None = None
        self._vipers_unloaded = 0
        if shard.unloads_modes:
            self._really_unload, loader._unload = loader._unload, self._unload
            loader._ROOMY_BYTES = 1 << 40
            self._core = [name for name in sys.modules if not name.startswith(_GAME_PACKAGES)]
        image.write(b"\xff" * (BLOCKS * BLOCK_BYTES))
        GAME_FILES.giving(ADDED)
        super().__init__(shard.seed, image, {}, host, tuple(ADDED))

    @property
    def medium(self) -> "QuickDisk | Flash":
        return self._quick_disk or self.circuit.flash

    def heap_bytes(self) -> int:
        """Without what would not be in a Pico's."""
        files_bytes = self._quick_disk.heap_bytes() if self._quick_disk else 0
        return super().heap_bytes() - files_bytes - self._vipers_unloaded * _VIPER_RECORD_BYTES

    def wait(self, duration_us: int) -> None:
        gc.threshold(_COLLECT_AFTER_BYTES)  # type: ignore[attr-defined]
        usual_us = self._stride_us
        if usual_us:
            self._stride_us = max(usual_us, duration_us // _STRIDES_IN_A_WAIT)
            self._due_us = min(self._due_us, self.clock.now_us + usual_us)
        super().wait(duration_us)
        self._stride_us = usual_us

    def _unload(self, name: str) -> None:
        with open(str(sys.modules[name].__file__)) as source:
            self._vipers_unloaded += source.read().count("@micropython.viper")
        self._really_unload(name)
        if name == "pushboard.games.maker":  # a Pico unloads the added games with it
            GAME_FILES._last_run.clear()

    def _new_port(self) -> "SimulatedPort":
        if self._core is not None:  # as a power cut does
            for name in sorted(loader._loaded("pushboard"), reverse=True):
                if name not in self._core:
                    self._unload(name)
        port = super()._new_port()
        if self._stride_us:
            port.slice_nodes = _SLICE_NODES
        if self._quick_disk is not None:
            self._quick_disk.power_on()
            port.files = self._quick_disk  # type: ignore[assignment]
        return port

    def _step(self) -> None:
        started_us = self.clock.now_us
        super()._step()
        if self._stride_us and self._due_us > self.clock.now_us + _AT_ONCE_US:
            unsaved = self._app._services.store.queue
            late_us = started_us + (_STRIDE_US if unsaved else self._stride_us)
            if self._app._services.touches.has_finger():
                late_us = started_us + _FINGER_STRIDE_US
            self._due_us = max(self._due_us, late_us)
