"""The policy: how likely each move is to be the best, as a logarithm in units of NAT."""

from typing import Any

from llvmlite import ir  # type: ignore[import-untyped]

from marblepush.engine.kernels import inline
from marblepush.engine.machine import (
    at_least,
    call,
    instruction,
    load_vector,
    lowest_bit,
    store_vector,
)
from marblepush.engine.marble.moves import ENEMY, MOVE_MASK
from marblepush.engine.marble.state import Node, Worker
from marblepush.engine.marble.weights import (
    BIAS_ROW,
    FEWEST_CHANGES,
    LAST_MOVE_ROWS,
    LINE_BLOCK,
    LINES,
    MOST_CHANGES,
    POLICY_HIDDEN,
    VIEW,
    MovePolicy,
    Policy,
)

_LINE_COUNT = len(LINES)
_I16 = ir.IntType(16)
_UNITS = ir.VectorType(_I16, POLICY_HIDDEN)


def _load(builder: Any, array: Any) -> Any:
    return load_vector(builder, array, POLICY_HIDDEN)


@instruction
def _copy(builder: Any, units: Any, row: Any) -> None:
    store_vector(builder, units, _load(builder, row))


@instruction
def _add(builder: Any, units: Any, row: Any) -> None:
    store_vector(builder, units, builder.add(_load(builder, units), _load(builder, row)))


@instruction
def _activate(builder: Any, units: Any) -> None:
    """units[:] = units.clip(0) // 8"""
    levels = at_least(builder, _load(builder, units), 0)
    store_vector(builder, units, builder.lshr(levels, _UNITS(3)))


@instruction
def _dot(builder: Any, units: Any, outputs: Any) -> Any:
    """units @ outputs, in 16 bits, which hold 32 nats either way."""
    products = builder.mul(_load(builder, units), builder.sext(_load(builder, outputs), _UNITS))
    total = call(builder, f"llvm.vector.reduce.add.v{POLICY_HIDDEN}i16", _I16, products)
    return builder.sext(total, ir.IntType(64))


@inline
def _add_spaces(policy: Policy, spaces: int, first_row: int) -> None:
    while spaces:
        _add(policy.units, policy.inputs[first_row + lowest_bit(spaces)])
        spaces &= spaces - 1


@inline
def _line_gain(policy: Policy, move: MovePolicy, index: int) -> int:
    lane = move.lanes[index]
    after = policy.lines[policy.patterns[lane] + move.changes[index] & 0xFFFF]
    return int(after - policy.line_values[lane])


@inline
def look_at(worker: Worker, node: Node) -> None:
    """Computes what all of a node's moves share."""
    policy, last = worker.policy, worker.effects[node.last_move & MOVE_MASK]
    _copy(policy.units, policy.inputs[BIAS_ROW])
    _add_spaces(policy, node.own, 0)
    _add_spaces(policy, node.enemy, ENEMY)
    _add_spaces(policy, last.own | last.enemy, LAST_MOVE_ROWS)
    _activate(policy.units)
    side = node.side & 1
    for lane in range(_LINE_COUNT):
        pattern = node.sums[LINE_BLOCK, side * VIEW + lane] & 0xFFFF
        policy.patterns[lane], policy.line_values[lane] = pattern, policy.lines[pattern]


@inline
def of_move(policy: Policy, number: int) -> int:
    """For a legal move of the node last looked at. Only differences between moves count."""
    move = policy.moves[number & MOVE_MASK]
    total: int = move.bias + _dot(policy.units, move.outputs)
    for change in range(FEWEST_CHANGES):
        total += _line_gain(policy, move, change)
    if move.changes[FEWEST_CHANGES]:
        for change in range(FEWEST_CHANGES, MOST_CHANGES):
            total += _line_gain(policy, move, change)
    return total
