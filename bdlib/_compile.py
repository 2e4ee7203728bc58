"""The one way in which bdlib calls numba."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile

T = TypeVar("T")

# A fingerprint of the numerical source, which changes with any edit to it.
PACKAGE = Path(__file__).parent
SOURCES = sorted(set(PACKAGE.rglob("*.py")) - set(PACKAGE.glob("book/**/*.py")))
SOURCE_VERSION = hashlib.sha256(b"".join(path.read_bytes() for path in SOURCES)).hexdigest()[:12]


class _Cache(FunctionCache):
    """Machine code on disk, which may save time but never changes or prevents an answer.

    A kernel's machine code includes the kernels that it calls, yet numba watches only the kernel's own file.
    So these files are named after the whole source.
    """

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        name = f"{self._impl.filename_base}.{SOURCE_VERSION}"
        self._cache_file = IndexDataCacheFile(self.cache_path, name, SOURCE_VERSION)

    def load_overload(self, *args: Any) -> Any:
        try:
            return super().load_overload(*args)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *args: Any) -> None:
        with suppress(Exception):  # a full disk, or a damaged index that could not be replaced
            super().save_overload(*args)


def kernel(function: T) -> T:
    """Compile on first use, release the GIL, and keep the machine code on disk if any folder allows it.

    If Ctrl-C is waiting when a kernel returns a tuple with arrays, numba turns it into a SystemError. So a kernel
    that runs on the main thread returns one array, or fills the arrays that it is given.
    """
    compiled: Any = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # numba found no folder that it may write to
        compiled._cache = _Cache(function)
    return compiled
