"""Running a small model again on the same shapes, where marshalling would outweigh the run."""

import numpy as np

from sard._arrays import Array, Feeds, borrow
from sard._compute import raise_held
from sard._core import Arguments, CData, ffi, lib

MOST_BYTES = 256 * 1024  # copying more would cost more than it saves

_run_into = lib.sard_session_run_into


def are_small_arrays(*groups: Feeds) -> bool:
    arrays = [array for group in groups for array in group.values()]
    return (
        all(type(a) is np.ndarray and a.dtype.kind in "biuf" and a.dtype.isnative for a in arrays)
        and all(a.dtype.type.__module__ == "numpy" for a in arrays)
        and sum(array.nbytes for array in arrays) <= MOST_BYTES
    )


class Rerun:
    """The arguments of one call, kept: arrays of its own to copy into and out of."""

    def __init__(self, handle: CData, feeds: Feeds, results: Feeds) -> None:
        self.names = list(results)
        self._kept = kept = Arguments()
        self._inputs = [(name, np.empty(a.shape, a.dtype)) for name, a in feeds.items()]
        self._outputs = [(name, np.empty(a.shape, a.dtype)) for name, a in results.items()]
        fed = [(kept.string(name), borrow(kept, name, array)) for name, array in self._inputs]
        targets = [borrow(kept, name, array) for name, array in self._outputs]
        self._arguments = (
            handle,
            kept.keep(ffi.new("sard_feeds *", kept.array("sard_feed", fed)))[0],
            kept.keep(ffi.new("sard_names *", kept.names(self.names)))[0],
            kept.array("sard_tensor *", targets)[0],
            ffi.NULL,
        )

    def take(self, feeds: Feeds) -> bool:
        """Copy the feeds in, if they are like those before."""
        for name, own in self._inputs:
            given = feeds.get(name)
            if (
                type(given) is not np.ndarray
                or given.shape != own.shape
                or given.dtype != own.dtype
            ):
                return False
            own[...] = given
        return len(feeds) == len(self._inputs)

    def run(self) -> dict[str, Array] | None:
        """None if it failed: an ordinary run will say why."""
        has_failed = _run_into(*self._arguments)
        raise_held()
        if has_failed:
            return None
        results = {}
        for name, own in self._outputs:
            results[name] = own.copy()
        return results
