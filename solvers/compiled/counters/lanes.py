"""Vectors of 32-bit lanes for Numba, emitted as LLVM code so that users need no compiler.

A `path` is a tuple whose length is the number of lanes. Numba types a tuple by its length, so
one kernel compiles, and is cached, once for each path.
"""

import operator
from functools import cache
from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import extending
from numba.core import cgutils, config, types
from numba.core.datamodel import models
from numba.core.datamodel.registry import register_default

from ..kernels import intrinsic

PATHS = {"avx512": (0,) * 16, "avx2": (0,) * 8, "portable": (0,)}
WORD = ir.IntType(32)

# For each choice of 8 lanes, the permutation that moves the chosen ones to the front.
PACKINGS = np.array(
    [sorted(range(8), key=lambda lane: not keep >> lane & 1) for keep in range(256)], np.uint32
).ravel()


@cache
def usable_paths() -> list[str]:
    """Fastest first. With NUMBA_CPU_NAME set, only what NUMBA_CPU_FEATURES names is trusted."""
    settings = vars(config)
    features = settings["CPU_FEATURES"]
    if features is None:
        native = settings["CPU_NAME"] is None and settings["ENABLE_AVX"]
        features = binding.get_host_cpu_features().flatten() if native else ""
    needs = {"avx512": "+avx512f", "avx2": "+avx2"}
    return [name for name in PATHS if name not in needs or needs[name] in features.split(",")]


class Lanes(types.Type):
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Lanes({width})")


@register_default(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, ir.VectorType(WORD, lanes.width))


def _address(context: Any, builder: Any, kind: Any, array: Any, index: Any, width: int) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [index]), ir.VectorType(WORD, width).as_pointer())


def _call(builder: Any, name: str, returns: Any, *arguments: Any) -> Any:
    signature = ir.FunctionType(returns, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), arguments)


@intrinsic
def splat(_: Any, path: Any, number: Any) -> Any:
    """The number in every lane."""
    vector = ir.VectorType(WORD, path.count)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(vector(None), args[1], WORD(0))
        return builder.shuffle_vector(first, first, vector(None))

    return Lanes(path.count)(path, types.uint32), emit


@intrinsic
def load(_: Any, path: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(
            _address(context, builder, array, args[1], args[2], path.count), align=4
        )

    return Lanes(path.count)(path, array, types.intp), emit


@intrinsic
def store(_: Any, array: Any, index: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(
            args[2], _address(context, builder, array, args[0], args[1], lanes.width), align=4
        )

    return types.void(array, types.intp, lanes), emit


@intrinsic
def nonzero(_: Any, lanes: Any) -> Any:
    """One bit for each lane that is not zero."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        flags = builder.icmp_unsigned("!=", args[0], args[0].type(None))
        return builder.zext(builder.bitcast(flags, ir.IntType(lanes.width)), ir.IntType(64))

    return types.int64(lanes), emit


@intrinsic
def packed(_: Any, lanes: Any, keep: Any, packings: Any) -> Any:
    """The lanes whose bit is set in `keep`, moved to the front. The rest is undefined."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector, bits, table = args
        if lanes.width == 16:  # one instruction on AVX-512, but ten times slower without it
            flags = builder.trunc(bits, ir.IntType(16))
            flags = builder.bitcast(flags, ir.VectorType(ir.IntType(1), 16))
            name = "llvm.experimental.vector.compress.v16i32"
            return _call(builder, name, vector.type, vector, flags, vector)
        if lanes.width == 8:
            row = _address(context, builder, packings, table, builder.mul(bits, bits.type(8)), 8)
            order = builder.load(row, align=4)
            return _call(builder, "llvm.x86.avx2.permd", vector.type, vector, order)
        return vector

    return lanes(lanes, types.int64, packings), emit


@intrinsic
def lowest(_: Any, lanes: Any) -> Any:
    """The lowest set bit of each lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.and_(args[0], builder.sub(args[0].type(None), args[0]))

    return lanes(lanes), emit


@intrinsic
def bit_counts(_: Any, lanes: Any) -> Any:
    """The number of set bits of each lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _call(builder, f"llvm.ctpop.v{lanes.width}i32", args[0].type, args[0])

    return lanes(lanes), emit


@intrinsic
def smaller(_: Any, lanes: Any, others: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.icmp_unsigned("<", *args), *args)

    return lanes(lanes, others), emit


@intrinsic
def clamped(_: Any, lanes: Any, least: Any, most: Any) -> Any:
    """The lanes are taken to have a sign."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes, least, most = args
        lanes = builder.select(builder.icmp_signed("<", lanes, least), least, lanes)
        return builder.select(builder.icmp_signed(">", lanes, most), most, lanes)

    return lanes(lanes, least, most), emit


@intrinsic
def without(_: Any, lanes: Any, others: Any) -> Any:
    """lanes & ~others"""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.and_(args[0], builder.not_(args[1]))

    return lanes(lanes, others), emit


def _lanewise(symbol: Any, instruction: str) -> None:
    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        return left(left, right), lambda c, builder, s, args: getattr(builder, instruction)(*args)

    def implementation(left: Any, right: Any) -> Any:
        return apply(left, right)

    @extending.overload(symbol)
    def _(left: Any, right: Any) -> Any:
        return implementation if isinstance(left, Lanes) and left == right else None


_lanewise(operator.add, "add")
_lanewise(operator.mul, "mul")
_lanewise(operator.and_, "and_")
_lanewise(operator.or_, "or_")
_lanewise(operator.xor, "xor")
_lanewise(operator.lshift, "shl")
_lanewise(operator.rshift, "lshr")
