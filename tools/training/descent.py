"""What the fitting of the evaluation and of the policy share: Adam, and sums of vectors."""

from collections.abc import Callable, Iterator
from typing import Any

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]

from marblepush.engine.machine import call, instruction, load_vector, store_vector
from marblepush.engine.structs import Array
from tools.training import patterns

_WARM_UP_STEPS = 30


def falling_rates(highest: float, steps: int) -> Iterator[float]:
    for step in range(steps):
        yield highest * min((step + 1) / _WARM_UP_STEPS, 1 - step / steps)


def whole(values: Array) -> Array:
    rounded: Array = np.rint(values).astype(np.int16)
    return rounded


class Adam:
    """One array of parameters, with the running moments of its gradient."""

    def __init__(
        self, start: Array, pace: float = 1, decay: float = 0, largest: float = np.inf
    ) -> None:
        self.values = start.astype(np.float32)
        self._mean, self._square = np.zeros_like(self.values), np.zeros_like(self.values)
        self._pace, self._decay, self._largest = pace, decay, largest

    def step(self, slope: Array, rate: float) -> None:
        self._mean += 0.1 * (slope - self._mean)
        self._square += 0.005 * (slope * slope - self._square)
        # The 1 damps weights that few positions have.
        change = self._mean / (np.sqrt(self._square) + 1) + self._decay * self.values
        self.values -= rate * self._pace * change
        self.values.clip(-self._largest, self._largest, out=self.values)


class LineAdam:
    """As Adam, for a table of lines. What it learns is held by the patterns' shared parts."""

    def __init__(self, start: Array, pace: float, decay: float) -> None:
        self.values = start.astype(np.float32)
        self._start, self._parts_of = self.values.copy(), patterns.parts()
        self._parts = Adam(np.zeros(self._parts_of.max() + 1), pace, decay)

    def step(self, slope: Array, rate: float) -> None:
        part_slopes = np.zeros_like(self._parts.values)
        _scatter(slope, self._parts_of, part_slopes)
        self._parts.step(part_slopes, rate)
        self.values[:] = self._start
        _gather(self._parts.values, self._parts_of, self.values)


@numba.njit(fastmath=True)
def _gather(parts: Array, parts_of: Array, lines: Array) -> None:
    for pattern in range(len(lines)):
        total = np.float32(0)
        for column in range(parts_of.shape[1]):
            total += parts[parts_of[pattern, column]]
        lines[pattern] += total


@numba.njit(fastmath=True)
def _scatter(line_slopes: Array, parts_of: Array, part_slopes: Array) -> None:
    for pattern in np.flatnonzero(line_slopes):
        for column in range(parts_of.shape[1]):
            part_slopes[parts_of[pattern, column]] += line_slopes[pattern]
    part_slopes[0] = 0  # which stands for no part


def vector_instructions(width: int) -> tuple[Callable[..., int], ...]:
    """For kernels: `add`, `add_scaled` and `dot`, each for so many floats."""

    def load(builder: Any, array: Any) -> Any:
        return load_vector(builder, array, width)

    def increase(builder: Any, total: Any, addend: Any) -> None:
        store_vector(builder, total, builder.fadd(load(builder, total), addend))

    @instruction
    def add(builder: Any, total: Any, addend: Any) -> None:
        """total += addend"""
        increase(builder, total, load(builder, addend))

    @instruction
    def add_scaled(builder: Any, total: Any, addend: Any, factor: Any) -> None:
        """total += addend * factor[0]"""
        addend, word = load(builder, addend), ir.IntType(32)
        factors = builder.insert_element(addend, builder.load(factor), word(0))
        factors = builder.shuffle_vector(factors, factors, ir.VectorType(word, width)(None))
        increase(builder, total, builder.fmul(addend, factors))

    @instruction
    def dot(builder: Any, result: Any, left: Any, right: Any) -> None:
        """result[0] = left @ right"""
        products, real = builder.fmul(load(builder, left), load(builder, right)), ir.FloatType()
        total = call(builder, f"llvm.vector.reduce.fadd.v{width}f32", real, real(0), products)
        total.fastmath.add("fast")
        builder.store(total, result)

    return add, add_scaled, dot
