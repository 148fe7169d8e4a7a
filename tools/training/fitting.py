"""Fits the evaluation to labelled positions, by gradient descent in floating point."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numba
import numpy as np
from numba.core import cgutils

from marblepush.engine.interface import PIECE
from marblepush.engine.machine import (
    instruction,
    load_vector,
    lowest_bit,
    popcount,
    store_vector,
    vector_at,
)
from marblepush.engine.marble import weights
from marblepush.engine.marble.bitboards import SYMMETRIES, symmetries
from marblepush.engine.marble.moves import ENEMY
from marblepush.engine.marble.weights import FULL, MIXED, MIXED_FULL, MIXER_ONE, VIEW, Weights
from marblepush.engine.structs import Array, aligned_zeros
from pushboard.core.spaces import SPACES
from pushboard.games.marble.notation import MARBLES
from tools.training import patterns
from tools.training.descent import Adam, LineAdam, falling_rates, vector_instructions, whole

_BATCH = 8192
_EPOCHS = 3  # with more, the lines are learnt by heart
_RATE = 0.012
# These keep the kernel's sums of 32 bits from overflowing.
_LARGEST_MIXER = 0.5
_LARGEST_OUTPUT = 8.0

_LANES = 2 * VIEW
_add, _add_scaled, _dot = vector_instructions(_LANES)


def _each_row(builder: Any, rows: Any, row_of: Any, marbles: Any, count: Any) -> Iterator[Any]:
    """Emits a loop, and yields a pointer to the row of each marble in it."""
    with cgutils.for_range(builder, count) as loop:
        marble = builder.zext(builder.load(builder.gep(marbles, [loop.index])), count.type)
        row = builder.zext(builder.load(builder.gep(row_of, [marble])), count.type)
        yield builder.gep(vector_at(builder, rows, 0, VIEW), [row])


@instruction
def _sum_rows(builder: Any, units: Any, biases: Any, *listing: Any) -> None:
    """units[:] = biases + rows[row_of[marbles[:count]]].sum(axis=0), with the sum in registers"""
    start = load_vector(builder, biases, VIEW)
    total = cgutils.alloca_once_value(builder, start)  # type: ignore[no-untyped-call]
    for row in _each_row(builder, *listing):
        builder.store(builder.fadd(builder.load(total), builder.load(row, align=4)), total)
    store_vector(builder, units, builder.load(total))


@instruction
def _add_to_rows(builder: Any, units: Any, *listing: Any) -> None:
    """rows[row_of[marbles[:count]]] += units"""
    addend = load_vector(builder, units, VIEW)
    for row in _each_row(builder, *listing):
        builder.store(builder.fadd(builder.load(row, align=4), addend), row, align=4)


@numba.njit(fastmath=True, error_model="numpy", _nrt=False)  # type: ignore[call-overload, untyped-decorator]
def _descend(
    batch: Array,
    board: tuple[Array, ...],
    model: tuple[Array, ...],
    slopes: tuple[Array, ...],
    scratch: tuple[Array, ...],
) -> float:
    """Adds the gradient of each sample's cross-entropy to `slopes`. Returns the squared error."""
    row_of, spaces, empty_lines, lanes, powers = board
    lines, counts, rows, biases, mixers, mixed_biases, outputs = model
    line_slopes, count_slopes, row_slopes, bias_slopes = slopes[:4]
    mixer_slopes, mixed_bias_slopes, output_slopes = slopes[4:]
    marbles, pattern, units, looks, pooled, pooled_slopes, mixed, number = scratch
    zero, one = np.float32(0), np.float32(1)
    squared_error = 0.0
    for index in range(len(batch)):
        sample, count = batch[index], 0
        for lane in range(len(pattern)):
            pattern[lane] = empty_lines[lane]
        for owner in range(2):
            bits = sample.enemy if owner else sample.own
            while bits:
                marbles[count], space = owner * ENEMY + lowest_bit(bits), spaces[lowest_bit(bits)]
                bits &= bits - 1
                count += 1
                for axis in range(3):
                    pattern[lanes[space, axis]] += powers[space, axis] * (owner + 1)

        for lane in range(_LANES):
            pooled[lane] = pooled_slopes[lane] = zero
        for look in range(len(row_of)):
            _sum_rows(looks[look], biases, rows, row_of[look], marbles, count)
        for turn in range(SYMMETRIES):
            for lane in range(_LANES):
                level = min(max(units[turn, lane], zero), one)
                pooled[lane] += level * level
                units[turn, lane] = level + level if level < one else zero  # its square's slope

        sizes = popcount(sample.own), popcount(sample.enemy)
        total = counts[sizes]
        for lane in range(len(pattern)):
            total += lines[pattern[lane]]
        for unit in range(MIXED):
            _dot(number, pooled, mixers[unit])
            mixed[unit] = min(max(number[0] + mixed_biases[unit], zero), np.float32(MIXED_FULL))
            total += mixed[unit] * outputs[unit]
        error = np.float32(1 / (1 + math.exp(-total)) - sample.chance)
        squared_error += float(error * error)

        count_slopes[sizes] += error
        for lane in range(len(pattern)):
            line_slopes[pattern[lane]] += error
        for unit in range(MIXED):
            output_slopes[unit] += error * mixed[unit]
            number[0] = error * outputs[unit] * (zero < mixed[unit] < MIXED_FULL)
            mixed_bias_slopes[unit] += number[0]
            _add_scaled(mixer_slopes[unit], pooled, number)
            _add_scaled(pooled_slopes, mixers[unit], number)
        for turn in range(SYMMETRIES):
            for lane in range(_LANES):
                units[turn, lane] *= pooled_slopes[lane]
            _add(bias_slopes, units[turn])
        for look in range(len(row_of)):
            _add_to_rows(looks[look], row_slopes, row_of[look], marbles, count)
    return squared_error


def _floats(*shape: int) -> Array:
    return aligned_zeros(math.prod(shape), np.dtype(np.float32)).reshape(shape)


class Model:
    """The weights in units of PIECE, which are also the logarithm of the odds of winning."""

    def __init__(self, start: Weights, dice: np.random.Generator) -> None:
        self._dice = dice
        # A look is one symmetry, from one side.
        images = weights.unit_rows().T
        row_of = np.stack([images, images ^ ENEMY], axis=1)
        row_of = np.ascontiguousarray(row_of.reshape(-1, 2 * ENEMY))
        self._board = (row_of, symmetries()[0], *patterns.line_places())
        self._parameters: tuple[LineAdam | Adam, ...] = (
            LineAdam(start.lines / PIECE, pace=0.015, decay=1),  # many parts add up in a position
            Adam(start.counts / PIECE),
            Adam(start.inputs / FULL, decay=0.01),
            Adam(start.biases / FULL),
            Adam(start.mixers / MIXER_ONE, pace=0.2, decay=0.05, largest=_LARGEST_MIXER),
            Adam(start.mixed_biases / MIXER_ONE, largest=MIXED_FULL),
            Adam(start.outputs / PIECE, largest=_LARGEST_OUTPUT),
        )
        units = _floats(SYMMETRIES, _LANES)
        self._scratch = (
            np.zeros(2 * MARBLES, np.uint8),
            np.zeros(len(weights.LINES), np.uint16),
            units,
            units.reshape(-1, VIEW),
            *(_floats(size) for size in (_LANES, _LANES, MIXED, 1)),
        )

    def _slopes(self, batch: Array) -> tuple[float, tuple[Array, ...]]:
        lines, counts, inputs, biases, mixers, *rest = (each.values for each in self._parameters)
        rows, by_unit = _floats(2, ENEMY, VIEW), _floats(MIXED, _LANES)
        rows[:, :SPACES], by_unit[:] = inputs, mixers.reshape(_LANES, MIXED).T
        model = (lines, counts, rows, np.tile(biases, 2), by_unit, *rest)
        slopes = tuple(_floats(*array.shape) for array in model)
        error = _descend(batch, self._board, model, slopes, self._scratch)
        lines, counts, rows, biases, by_unit, *rest = slopes
        inputs, biases = rows[:, :SPACES], biases[:VIEW] + biases[VIEW:]
        mixers = by_unit.T.reshape(2, VIEW, MIXED)
        return error / len(batch), (lines, counts, inputs, biases, mixers, *rest)

    def error(self, samples: Array) -> float:
        """The mean squared error."""
        return self._slopes(samples)[0]

    def learn(self, samples: Array, epochs: float = _EPOCHS) -> None:
        """Goes on from the weights so far, at a rate that falls to nothing."""
        for rate in falling_rates(_RATE, math.ceil(epochs * len(samples) / _BATCH)):
            _, slopes = self._slopes(samples.take(self._dice.integers(len(samples), size=_BATCH)))
            for parameters, slope in zip(self._parameters, slopes, strict=True):
                parameters.step(slope, rate)

    def written_into(self, others: Weights) -> Weights:
        lines, counts, inputs, biases, mixers, mixed_biases, outputs = (
            each.values for each in self._parameters
        )
        return replace(
            others,
            lines=whole(lines * PIECE),
            counts=whole(counts * PIECE),
            inputs=whole(inputs * FULL),
            biases=whole(biases * FULL),
            mixers=whole(mixers * MIXER_ONE),
            mixed_biases=whole(mixed_biases * MIXER_ONE),
            outputs=whole(outputs * PIECE),
        )


def in_marbles(learnt: Weights) -> Weights:
    """Rescaled, so that the first marble counts as PIECE: margins and reviews rely on that."""
    scale = 2 * PIECE / (int(learnt.counts[-1, -2]) - int(learnt.counts[-2, -1]))
    scores = ("lines", "counts", "outputs")
    return replace(learnt, **{name: whole(getattr(learnt, name) * scale) for name in scores})
