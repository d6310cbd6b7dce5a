"""How kernels are compiled.

Kernels allocate nothing, so they are built without reference counting. They take NumPy records, which
Numba passes as one pointer however many tables they hold.
"""

import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]  # Part of Numba.
from numba import config, njit, types
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])
Record = Any
Array = np.ndarray[Any, Any]

# Casts for kernels. One type of argument means one compilation; an unsigned index is never tested for sign.
signed = cast(Callable[[Any], int], np.int64)
unsigned = cast(Callable[[Any], int], np.uint32)
# A bitboard. Arithmetic that mixes it with a signed number loses bits.
word = cast(Callable[[Any], int], np.uint64)

_OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# Numba's cache watches only a kernel's own file, not those of the functions it calls. Every kernel takes
# a record with this field, so a change to any of the files changes every signature.
_DIGEST = sha256(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py"))))).hexdigest()
SOURCE_STAMP = {f"source_{_DIGEST[:16]}": np.uint8}


def kernel(function: Function) -> Function:
    """For a function that Python calls. It is cached on disk, if any of Numba's folders is writable."""
    try:
        compiled: Any = njit(cache=True, **_OPTIONS)(function)
    except RuntimeError:
        return cast(Function, njit(**_OPTIONS)(function))
    if not cast(Any, config).CACHE_DIR:
        _copy_read_only_cache(Path(compiled.stats.cache_path))
    return cast(Function, compiled)


@cache
def _copy_read_only_cache(writable: Path) -> None:
    """Numba passes over a cache that it cannot write, so each bot in a sandbox would compile afresh."""
    for path in Path(__file__).with_name("__pycache__").glob("*.nb[ic]"):
        if not (writable / path.name).exists():
            with suppress(OSError):
                shutil.copy(path, writable)


def inner(function: Function) -> Function:
    """For a function that only kernels call."""
    options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": True}
    return cast(Function, njit(**options)(function))


def rare(function: Function) -> Function:
    """The same, for one that few games need. It is compiled once, and not into each of its callers."""
    options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True}
    return cast(Function, njit(**options)(function))


def _instruction(typing: Callable[..., Any]) -> Callable[..., int]:
    """A machine instruction that Numba has no name for."""
    return cast(Callable[..., int], intrinsic(typing))


@_instruction
def popcount(_: Any, bits: Any) -> Any:
    return types.int64(types.uint64), lambda _, builder, __, values: builder.ctpop(*values)


@_instruction
def lowest_bit(_: Any, bits: Any) -> Any:
    """The number of the lowest set bit, of which there must be one."""
    return types.int64(types.uint64), lambda _, builder, __, values: builder.cttz(*values, ir.IntType(1)(1))


@_instruction
def prefetch(_: Any, record: Any) -> Any:
    """Start to load the record into the processor's cache."""

    def generate(_: Any, builder: Any, __: Any, values: Any) -> None:
        address = builder.bitcast(values[0], ir.IntType(8).as_pointer())
        arguments = [address, *map(ir.IntType(32), (0, 3, 1))]  # To read, to keep, and as data.
        signature = ir.FunctionType(ir.VoidType(), [each.type for each in arguments])
        builder.call(builder.module.declare_intrinsic("llvm.prefetch", [address.type], signature), arguments)

    return types.void(record), generate


def new_record(layout: np.dtype[Any]) -> Record:
    """A record of zeros, whose fields Python can set as attributes."""
    return np.zeros(1, layout).view(np.recarray)[0]


def record_layout(**fields: Any) -> np.dtype[Any]:
    """Each field is a NumPy type, or a pair of a type and a shape."""
    return np.dtype(list(fields.items()), align=True)
