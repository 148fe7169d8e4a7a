"""What a position is worth to the side to move. It means nothing once the game is over.

Each node has its own sums, so to unmake a move is to go back to the parent, at no cost.
"""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]

from marblepush.engine.interface import PIECE
from marblepush.engine.kernels import inline, kernel
from marblepush.engine.machine import (
    at_least,
    at_most,
    call,
    instruction,
    load_vector,
    popcount,
    store_vector,
)
from marblepush.engine.marble.bitboards import SYMMETRIES
from marblepush.engine.marble.moves import ENEMY, NOWHERE, Effect
from marblepush.engine.marble.rules import lead
from marblepush.engine.marble.state import Node
from marblepush.engine.marble.weights import (
    BLOCKS,
    FULL,
    LINE_BLOCK,
    LINES,
    MIXED,
    MIXED_FULL,
    MIXER_ONE,
    VIEW,
    Network,
)
from pushboard.core.spaces import SPACES

_POOLED_ONE = 2048  # a level of 1, such that twelve of them fit in 16 bits
_MIXED_ONE = 1024
_CEILING = 20 * PIECE
_FADE_MOVES = 24  # in this many last moves, the score fades to the count of marbles

_I16, _I32, _I64 = ir.IntType(16), ir.IntType(32), ir.IntType(64)


def _clipped(builder: Any, vector: Any, highest: int) -> Any:
    return at_most(builder, at_least(builder, vector, 0), highest)


def _divided(builder: Any, vector: Any, power_of_two: int) -> Any:
    return builder.lshr(vector, vector.type(power_of_two.bit_length() - 1))


def _picked(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_I32, len(lanes))(lanes))


@instruction
def _update(builder: Any, result: Any, block: Any, gone: Any, come: Any) -> None:
    """result[:] = block - gone + come"""
    old, minus, plus = (load_vector(builder, array, 2 * VIEW) for array in (block, gone, come))
    store_vector(builder, result, builder.add(builder.sub(old, minus), plus))


@instruction
def _pool(builder: Any, pooled: Any, sums: Any) -> None:
    """pooled[:] = the sum, over the symmetries, of each hidden unit, cut and squared."""
    total = ir.VectorType(_I16, 2 * VIEW)(0)
    for block in range(SYMMETRIES):
        units = _clipped(builder, load_vector(builder, sums, 2 * VIEW, block * 2 * VIEW), FULL - 1)
        levels = _divided(builder, builder.mul(units, units), FULL * FULL // _POOLED_ONE)
        total = builder.add(total, levels)
    store_vector(builder, pooled, total)


@instruction
def _mix(builder: Any, pooled: Any, mixers: Any, biases: Any, outputs: Any) -> Any:
    """(pooled @ mixers + biases).clip(0, MIXED_FULL) @ outputs

    Processors multiply and add two lanes of 16 bits at once, so it takes `pooled` in pairs.
    """
    narrow, wide = ir.VectorType(_I16, 2 * MIXED), ir.VectorType(_I32, 2 * MIXED)
    sums, pairs = ir.VectorType(_I32, MIXED), builder.bitcast(pooled, _I32.as_pointer())
    mixed = builder.mul(load_vector(builder, biases, MIXED), sums(_POOLED_ONE))
    for index in range(VIEW):
        pair = builder.load_atomic(builder.gep(pairs, [_I64(index)]), "unordered", 4)
        copies = _picked(builder, builder.insert_element(sums(0), pair, _I32(0)), [0] * MIXED)
        row = load_vector(builder, mixers, 2 * MIXED, index * 2 * MIXED)
        factors = builder.bitcast(copies, narrow), row
        products = builder.mul(*(builder.sext(factor, wide) for factor in factors))
        halves = (_picked(builder, products, [*range(first, 2 * MIXED, 2)]) for first in (0, 1))
        mixed = builder.add(mixed, builder.add(*halves))
    one = _POOLED_ONE * MIXER_ONE
    levels = _divided(builder, _clipped(builder, mixed, MIXED_FULL * one), one // _MIXED_ONE)
    scores = builder.mul(levels, load_vector(builder, outputs, MIXED))
    return builder.sext(call(builder, f"llvm.vector.reduce.add.v{MIXED}i32", _I32, scores), _I64)


@instruction
def _lines_total(builder: Any, block: Any, start: Any, lines: Any) -> Any:
    """The sum of the lines' values. Atomic loads keep LLVM from making slow vectors of them."""

    def read(array: Any, index: Any) -> Any:
        return builder.load_atomic(builder.gep(array, [index]), "unordered", 2)

    total, patterns = _I64(0), builder.gep(block, [start])
    for line in range(len(LINES)):
        pattern = builder.zext(read(patterns, _I64(line)), _I64)
        total = builder.add(total, builder.sext(read(lines, pattern), _I64))
    return total


@kernel
def _score(network: Network, node: Node) -> int:
    side = node.side & 1
    _pool(network.pooled, node.sums)
    total: int = network.counts[popcount(node.own), popcount(node.enemy)]
    total += _lines_total(node.sums[LINE_BLOCK], side * VIEW, network.lines)
    mixed = _mix(network.pooled, network.mixers[side], network.mixed_biases, network.outputs)
    total += mixed // _MIXED_ONE
    if node.moves_left < _FADE_MOVES:
        counted = 2 * PIECE * lead(node)
        total = counted + (total - counted) * node.moves_left // _FADE_MOVES
    return max(-_CEILING, min(total, _CEILING))


@inline
def _move_marble(network: Network, node: Node, gone: int, come: int, child: Node) -> None:
    rows, old, new = network.rows, network.row_of[gone & 0xFF], network.row_of[come & 0xFF]
    for block in range(BLOCKS):
        _update(child.sums[block], node.sums[block], rows[old[block]], rows[new[block]])


@kernel
def afresh(network: Network, node: Node) -> int:
    """The node's score, from all its marbles."""
    nothing = network.rows[NOWHERE]
    for block in range(BLOCKS):
        _update(node.sums[block], network.empty[block], nothing, nothing)
    for bit in range(SPACES):
        if (node.own | node.enemy) >> bit & 1:
            colour = node.side ^ (node.enemy >> bit & 1)
            _move_marble(network, node, NOWHERE, colour * ENEMY + bit, node)
    return _score(network, node)


@kernel
def after(network: Network, node: Node, effect: Effect, child: Node) -> int:
    """The child's score, from its parent's sums and the move between them."""
    swap, steps = node.side * ENEMY & ENEMY, effect.steps
    _move_marble(network, node, steps[0] ^ swap, steps[1] ^ swap, child)
    for pair in range(1, effect.count):
        _move_marble(network, child, steps[2 * pair] ^ swap, steps[2 * pair + 1] ^ swap, child)
    return _score(network, child)
