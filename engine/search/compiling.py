"""How the kernel is compiled: signatures from annotations, structs, and the cache on disk."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast, get_type_hints

import numba
import numpy as np

F = TypeVar("F", bound=Callable[..., Any])
S = TypeVar("S", bound="Struct")
P = ParamSpec("P")
R = TypeVar("R")

_numba: Any = numba
_HERE = Path(__file__).parent
_KERNEL = ("compiling", "intrinsics", "layout", "quilts", "rules", "value", "tree")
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


def _cache_homes() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    yield _HERE / "__pycache__"
    user = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))
    if user.is_absolute():
        yield user / "patchwork"


@cache
def cache_folder() -> Path | None:
    """Where compiled code is kept, or None if nowhere can be written.

    numba notices a change only in a function's own file, not in what it calls, so the folder is
    named after all of the kernel's source.
    """
    kernel = b"".join((_HERE / f"{module}.py").read_bytes() for module in _KERNEL)
    name = f"kernel-{hashlib.sha256(kernel).hexdigest()[:12]}"
    for home in _cache_homes():
        try:
            (home / name).mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=home / name).close()
        except OSError:
            continue
        return home / name
    return None


def _compile(function: F, **options: bool) -> F:
    hints = get_type_hints(function)
    result = _SCALARS.get(hints.pop("return"))
    arguments = [_SCALARS.get(hint) or _numba.from_dtype(hint.dtype()) for hint in hints.values()]
    folder, before = cache_folder(), _numba.config.CACHE_DIR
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
    """Compile now, for Python and for other compiled code to call."""
    return _compile(function)


def internal(function: F) -> F:
    """Compile now, for other compiled code only. That is quicker, but Python must not call it."""
    return _compile(function, no_cpython_wrapper=True)


def bound(function: Callable[Concatenate[S, P], R], struct: S) -> Callable[P, R]:
    """A compiled function with its first argument, from `Struct.zeroed`, filled in.

    Handing numba a large record costs a millisecond a call; handing it the bytes costs nothing.
    """
    [overload] = cast(Any, function).overloads.values()
    return partial(overload.entry_point, cast(Any, struct).base.view(np.uint8))
