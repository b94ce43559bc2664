"""What numba does not offer: bit counts, the network as vector code, and cacheable recursion."""

from collections.abc import Callable
from typing import Any, cast

import numba.extending
from llvmlite import ir

from engine.search.layout import BITS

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


def _network(typing: Any, table: Any, rows: Any, first: Any, second: Any, output: Any) -> _Lowering:
    width = table.shape[1]
    whole = ir.IntType(32)
    index_type = ir.IntType(64)
    narrow = ir.VectorType(ir.IntType(16), width)
    wide = ir.VectorType(whole, width)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(table)(context, builder, values[0]).data

        def row(index: Any) -> Any:
            start = builder.gep(data, [builder.mul(index, index_type(width))])
            return builder.load(builder.bitcast(start, narrow.as_pointer()), align=2)

        def lanes(source: Any, picks: list[int]) -> Any:
            mask = ir.Constant(ir.VectorType(whole, len(picks)), picks)
            return builder.shuffle_vector(source, source, mask)

        zero = ir.Constant(narrow, None)
        scaled = ir.Constant(wide, None)
        for index, amount in enumerate(values[2:4]):
            one = builder.insert_element(zero, builder.trunc(amount, narrow.element), whole(0))
            factors = row(index_type(index)), lanes(one, [0] * width)
            scaled = builder.add(scaled, builder.mul(*(builder.sext(f, wide) for f in factors)))
        total = builder.trunc(builder.ashr(scaled, ir.Constant(wide, [BITS] * width)), narrow)
        for index in range(len(rows)):
            total = builder.add(total, row(builder.extract_value(values[1], index)))
        total = builder.select(builder.icmp_signed(">", total, zero), total, zero)
        total = builder.mul(builder.sext(total, wide), builder.sext(row(values[4]), wide))
        while half := total.type.count // 2:
            low = list(range(half))
            high = list(range(half, 2 * half))
            total = builder.add(lanes(total, low), lanes(total, high))
        return builder.sext(builder.extract_element(total, whole(0)), index_type)

    return _numba.int64(table, rows, *[_numba.int64] * 3), lower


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

# table[output] · relu(first * table[0] + second * table[1] + the sum of table[rows]), for a table
# whose width is a power of two. The numbers have BITS binary places, and the result twice as many.
network = cast(Callable[[Any, tuple[int, ...], int, int, int], int], _intrinsic(_network))

# Calls the function that it stands in. numba's own recursion leaves a symbol unresolved when a
# caller is loaded from the cache, which aborts the process.
recurse = cast(Callable[[Any, int, int, int, int, int], int], _intrinsic(_recurse))
