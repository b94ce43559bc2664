"""How the kernel is compiled: signatures from annotations, and structs."""

from collections.abc import Callable
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar, cast, get_type_hints

import numba
import numpy as np

from engine.search.cache import cache_folder

F = TypeVar("F", bound=Callable[..., Any])
S = TypeVar("S", bound="Struct")
P = ParamSpec("P")
R = TypeVar("R")

_numba: Any = numba
_SCALARS = {int: _numba.int64, float: _numba.float64, bool: _numba.boolean}


class Struct:
    """A C-like record, declared with `field`. Compiled code passes it as one pointer."""

    @classmethod
    def dtype(cls) -> np.dtype[np.void]:
        return np.dtype([(name, *vars(cls)[name]) for name in cls.__annotations__], align=True)

    @classmethod
    def zeroed(cls: type[S]) -> S:
        return cast(S, np.zeros(1, cls.dtype()).view(np.recarray)[0])


def field(kind: str | type[Struct], *shape: int) -> Any:
    """A member of a `Struct`: a numpy type code or another struct, and its shape if an array."""
    return kind if isinstance(kind, str) else kind.dtype(), shape


def _compile(function: F, **options: bool) -> F:
    hints = get_type_hints(function)
    result = _SCALARS.get(hints.pop("return"))
    arguments = [_SCALARS.get(hint) or _numba.from_dtype(hint.dtype()) for hint in hints.values()]
    folder = cache_folder()
    before = _numba.config.CACHE_DIR
    _numba.config.CACHE_DIR = str(folder or before)
    try:
        # One fixed signature stops numba from compiling a copy for each constant argument.
        jit = _numba.njit(
            result(*arguments) if result else tuple(arguments),
            cache=folder is not None,
            error_model="numpy",
            fastmath=True,
            no_cfunc_wrapper=True,
            _nrt=False,  # the kernel allocates nothing, so it needs no reference counts
            **options,
        )
        return cast(F, jit(function))
    finally:
        _numba.config.CACHE_DIR = before


def compiled(function: F) -> F:
    """Compile now, for Python and for other compiled code to call. Other threads run meanwhile."""
    return _compile(function, nogil=True)


def internal(function: F) -> F:
    """Compile now, for other compiled code only. That is quicker, but Python must not call it."""
    return _compile(function, no_cpython_wrapper=True)


def bound(function: Callable[Concatenate[S, P], R], struct: S) -> Callable[P, R]:
    """A compiled function with its first argument, from `Struct.zeroed`, filled in.

    Handing numba a large record costs a millisecond a call; handing it the bytes costs nothing.
    """
    [overload] = cast(Any, function).overloads.values()
    return partial(overload.entry_point, cast(Any, struct).base.view(np.uint8))
