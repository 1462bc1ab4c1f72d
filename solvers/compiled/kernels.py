"""Compiling kernels with Numba, and the bit operations that they share."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, njit
from numba.core import types
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys


def _digest_of_the_solvers() -> bytes:
    """Of all source files of `solvers`, which has every function and constant of a kernel."""
    files = sorted(Path(__file__).parents[1].rglob("[!.]*.py"))  # an editor's lock file has a dot
    return sha256(b"".join(file.read_bytes() for file in files)).digest()


_SOURCES = _digest_of_the_solvers()


class _Cache(FunctionCache):
    """Numba's cache with three changes.

    Numba discards machine code only when the kernel's own file changes, though what the kernel
    imports is compiled into it. Here a change to any file of the package discards it.
    Numba imports its whole compiler before it reads the cache. Kept code needs only the runtime.
    And a cache only saves time, so a damaged file or a full disk must not end a search.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file._source_stamp = self._cache_file._source_stamp, _SOURCES

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            rtsys.initialize(target_context)
            return self._load_overload(sig, target_context)
        except Exception:
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):
            super().save_overload(sig, data)


def kernel(function: Callable[..., Any], **options: Any) -> Any:
    """It releases the GIL. Its machine code is kept on disk, if some folder can be written."""
    compiled: Any = njit(nogil=True, error_model="numpy", **options)(function)
    with suppress(RuntimeError):  # there is no such folder
        compiled._cache = _Cache(function)  # where cache=True would put Numba's own
    return compiled


def kernel_step(function: Callable[..., Any]) -> Any:
    """For a kernel that is compiled with `_nrt=False`, and so can allocate nothing.

    Numba then counts no references to arrays, which would take longer than a small step's work.
    """
    options: dict[str, Any] = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return njit(forceinline=True, error_model="numpy", **options)(function)


def inlined(function: Callable[..., Any]) -> Any:
    return njit(inline="always", error_model="numpy")(function)


def intrinsic(typing: Callable[..., Any]) -> Any:
    """The function's first parameter is Numba's; callers leave it out."""
    return extending.intrinsic(typing)


def as_bits(table: Any) -> Any:
    """The Booleans along the last axis as the bits of a number, which is how kernels take a set."""
    return np.where(table, 1 << np.arange(table.shape[-1], dtype=np.int64), 0).sum(axis=-1)


@intrinsic
def ones(_: Any, number: Any) -> Any:
    """The number of set bits."""
    return types.int64(types.int64), lambda c, builder, s, args: builder.ctpop(args[0])


@intrinsic
def first_bit(_: Any, number: Any) -> Any:
    """The position of the lowest set bit of a number that has one."""
    defined = ir.IntType(1)(0)
    return types.int64(types.int64), lambda c, builder, s, args: builder.cttz(args[0], defined)


@intrinsic
def last_bit(_: Any, number: Any) -> Any:
    """The position of the highest set bit of a number that has one."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sub(args[0].type(63), builder.ctlz(args[0], ir.IntType(1)(0)))

    return types.int64(types.int64), emit


@intrinsic
def reversed_bits(_: Any, number: Any, width: Any) -> Any:
    """The lowest `width` bits of the number, in the opposite order."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.lshr(builder.bitreverse(args[0]), builder.sub(args[1].type(64), args[1]))

    return types.int64(types.int64, types.int64), emit
