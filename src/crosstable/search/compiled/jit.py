"""How kernels are compiled.

Kernels allocate nothing, so they are built without reference counting. They take NumPy records, which
Numba passes as one pointer however many tables they hold.
"""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])
Record = Any
Array = np.ndarray[Any, Any]

# Casts for kernels. One type of argument means one compilation; an unsigned index is never tested for sign.
signed = cast(Callable[[Any], int], np.int64)
unsigned = cast(Callable[[Any], int], np.uint32)

_OPTIONS: dict[str, Any] = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# Numba's cache watches only a kernel's own file, not those of the functions it calls. Every kernel takes
# a record with a field of this name, so a change to any of the files changes every signature.
SOURCE_STAMP = sha256(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py"))))).hexdigest()


def kernel(function: Function) -> Function:
    """For a function that Python calls. It is cached on disk, if any of Numba's folders is writable."""
    try:
        return cast(Function, njit(cache=True, **_OPTIONS)(function))
    except RuntimeError:
        return cast(Function, njit(**_OPTIONS)(function))


def inner(function: Function) -> Function:
    """For a function that only kernels call."""
    options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": True}
    return cast(Function, njit(**options)(function))


def new_record(layout: np.dtype[Any]) -> Record:
    """A record of zeros, whose fields Python can set as attributes."""
    return np.zeros(1, layout).view(np.recarray)[0]


def record_layout(**fields: Any) -> np.dtype[Any]:
    """Each field is a NumPy type, or a pair of a type and a shape."""
    return np.dtype(list(fields.items()), align=True)
