"""Processor instructions that Numba lacks, written in portable LLVM code."""

# mypy: allow-untyped-calls

import ctypes
import sys
from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir  # type: ignore[import-untyped]
from numba.core import cgutils, types
from numba.extending import intrinsic

_I8, _I32, _I64 = ir.IntType(8), ir.IntType(32), ir.IntType(64)

# The clock behind time.perf_counter_ns, which can be read without the GIL.
_CLOCK = "PyTime_PerfCounterRaw" if sys.version_info >= (3, 13) else "_PyTime_GetPerfCounter"
binding.add_symbol(_CLOCK, ctypes.cast(getattr(ctypes.pythonapi, _CLOCK), ctypes.c_void_p).value)


def instruction(emit: Callable[..., Any]) -> Callable[..., int]:
    """Makes `emit(builder, *values)` callable in kernels. It gets an array as a pointer."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, types.Array)
            else context.cast(builder, value, kind, types.int64)
            for kind, value in zip(
                signature.args[0], cgutils.unpack_tuple(builder, arguments[0]), strict=True
            )
        ]
        return emit(builder, *values) or _I64(0)

    def declare(_context: Any, *arguments: Any) -> Any:
        return types.int64(types.StarArgTuple.from_types(arguments)), generate

    declare.__name__ = emit.__name__
    callable_in_kernels: Any = intrinsic(declare)
    return callable_in_kernels  # type: ignore[no-any-return]


def call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    """Calls a C function, or one of LLVM's own."""
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def vector_at(builder: Any, array: Any, start: int, lanes: int) -> Any:
    """A pointer to so many of an array's elements, as one vector."""
    first = builder.gep(array, [_I64(start)])
    return builder.bitcast(first, ir.VectorType(first.type.pointee, lanes).as_pointer())


def load_vector(builder: Any, array: Any, lanes: int, start: int = 0) -> Any:
    return builder.load(vector_at(builder, array, start, lanes), align=1)


def store_vector(builder: Any, array: Any, vector: Any) -> None:
    builder.store(vector, vector_at(builder, array, 0, vector.type.count), align=1)


def at_least(builder: Any, vector: Any, lowest: int) -> Any:
    return _bounded(builder, "smax", vector, lowest)


def at_most(builder: Any, vector: Any, highest: int) -> Any:
    return _bounded(builder, "smin", vector, highest)


def _bounded(builder: Any, operation: str, vector: Any, bound: int) -> Any:
    kind = vector.type
    return call(builder, f"llvm.{operation}.v{kind.count}{kind.element}", kind, vector, kind(bound))


@instruction
def popcount(builder: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@instruction
def lowest_bit(builder: Any, bits: Any) -> Any:
    """The index of the lowest bit that is set, or 64."""
    return builder.cttz(bits, cgutils.false_bit)


@instruction
def read_shared(builder: Any, address: Any) -> Any:
    """Reads the word at this address atomically."""
    return builder.load_atomic(builder.inttoptr(address, _I64.as_pointer()), "monotonic", 8)


@instruction
def write_shared(builder: Any, address: Any, word: Any) -> None:
    builder.store_atomic(word, builder.inttoptr(address, _I64.as_pointer()), "monotonic", 8)


@instruction
def fence(builder: Any) -> None:
    """A memory barrier: other threads see earlier writes before they see later ones."""
    builder.fence("release")


@instruction
def prefetch(builder: Any, address: Any) -> None:
    pointer = builder.inttoptr(address, _I8.as_pointer())
    call(builder, "llvm.prefetch.p0", ir.VoidType(), pointer, _I32(0), _I32(3), _I32(1))


@instruction
def clock_ns(builder: Any) -> Any:
    """time.perf_counter_ns()"""
    if sys.version_info < (3, 13):
        return call(builder, _CLOCK, _I64)
    now = cgutils.alloca_once(builder, _I64)
    call(builder, _CLOCK, _I32, now)
    return builder.load(now)
