"""What numba does not offer: bit counts, the network as vector code, and cacheable recursion."""

from collections.abc import Callable
from typing import Any, cast

import numba.extending
from llvmlite import ir

_numba: Any = numba
_Lowering = tuple[Any, Callable[..., Any]]


def _intrinsic(typer: Callable[..., _Lowering]) -> Any:
    return _numba.extending.intrinsic(typer)


def _popcount(typing: Any, word: Any) -> _Lowering:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ctpop(values[0])

    return _numba.int64(_numba.int64), lower


def _lowest_bit(typing: Any, word: Any) -> _Lowering:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], ir.Constant(ir.IntType(1), 1))

    return _numba.int64(_numba.int64), lower


def _network(typing: Any, table: Any, rows: Any, first: Any, second: Any) -> _Lowering:
    width = table.shape[1]
    vector = ir.VectorType(ir.FloatType(), width)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(table)(context, builder, values[0]).data

        def row(index: Any) -> Any:
            start = builder.gep(data, [builder.mul(index, ir.IntType(64)(width))])
            return builder.load(builder.bitcast(start, vector.as_pointer()), align=4)

        def lanes(source: Any, picks: list[int]) -> Any:
            mask = ir.Constant(ir.VectorType(ir.IntType(32), len(picks)), picks)
            return builder.shuffle_vector(source, source, mask)

        zero = ir.Constant(vector, None)
        total = zero
        for index, amount in enumerate(values[2:], 1):
            spread = lanes(builder.insert_element(zero, amount, ir.IntType(32)(0)), [0] * width)
            total = builder.fadd(total, builder.fmul(row(ir.IntType(64)(index)), spread))
        for index in range(len(rows)):
            total = builder.fadd(total, row(builder.extract_value(values[1], index)))
        total = builder.select(builder.fcmp_ordered(">", total, zero), total, zero)
        total = builder.fmul(total, row(ir.IntType(64)(0)))
        while half := total.type.count // 2:
            low, high = list(range(half)), list(range(half, 2 * half))
            total = builder.fadd(lanes(total, low), lanes(total, high))
        return builder.extract_element(total, ir.IntType(32)(0))

    return _numba.float32(table, rows, _numba.float32, _numba.float32), lower


def _recurse(
    typing: Any, m: Any, ply: Any, depth: Any, alpha: Any, beta: Any, seat: Any
) -> _Lowering:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        call = context.call_conv.call_function
        return call(builder, builder.function, signature.return_type, signature.args, values)[1]

    return _numba.int64(m, *[_numba.int64] * 5), lower


popcount = cast(Callable[[int], int], _intrinsic(_popcount))

# The index of the lowest set bit of a word that is not zero.
lowest_bit = cast(Callable[[int], int], _intrinsic(_lowest_bit))

# table[0] · relu(first * table[1] + second * table[2] + the sum of table[rows]), for a table
# whose width is a power of two.
network = cast(Callable[[Any, tuple[int, ...], float, float], float], _intrinsic(_network))

# Calls the function that it stands in. numba's own recursion leaves a symbol unresolved when a
# caller is loaded from the cache, which aborts the process.
recurse = cast(Callable[[Any, int, int, int, int, int], int], _intrinsic(_recurse))
