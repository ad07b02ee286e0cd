"""Comparing two models, and drawing one."""

import shutil
import subprocess
import warnings
from dataclasses import dataclass

from sard._arrays import Feeds, feed_list
from sard._compute import compute, compute_options
from sard._core import Arguments, Error, ffi, lib, optional, text
from sard._model import ModelSource, load
from sard._session import Fetcher

_SECONDS_TO_SHOW = 20


@dataclass(frozen=True)
class Difference:
    """The first value at which two models part, as the first one names it and its node.

    `differing` counts its elements that differ, and `largest` is the greatest gap among them.
    """

    value: str
    node: str
    differing: int
    largest: float
    outputs_agree: bool
    message: str

    def __str__(self) -> str:
        return self.message


def diff(  # noqa: PLR0913
    a: ModelSource,
    b: ModelSource,
    data: Feeds | None = None,
    *,
    rtol: float | None = None,
    atol: float | None = None,
    outputs_only: bool = False,
    memory: int | None = None,
    threads: int | None = None,
    device: str = "cpu",
) -> Difference | None:
    """Compare the outputs, and the computed values that both models name alike. None if all agree.

    Floats agree if |a - b| <= atol + rtol * |b|; each is 1e-4 by default. `memory` is the bytes
    of each model's values that are fetched at once.
    """
    first, second, arguments = load(a), load(b), Arguments()
    options = arguments.options(
        "sard_diff_options",
        rtol=optional(rtol),
        atol=optional(atol),
        outputs_only=outputs_only,
        memory=memory,
        compute=compute_options(arguments, threads, device),
    )
    fed, handle = feed_list(arguments, data, Fetcher(first).types), ffi.new("sard_difference **")
    compute(lib.sard_diff, first._handle, second._handle, fed, options, handle)
    found = ffi.gc(handle[0], lib.sard_difference_free)
    if found.value == ffi.NULL:
        return None
    message = ffi.string(found.message).decode("utf-8", "replace")
    measured = found.differing, found.largest, found.outputs_agree
    return Difference(text(found.value), text(found.node), *measured, message)


@dataclass(frozen=True, repr=False)
class Drawing:
    """A graph in Graphviz's DOT. A notebook shows it as a picture, if Graphviz is installed."""

    dot: str

    def to_svg(self, timeout: float | None = None) -> str:
        """Lay it out with Graphviz's program `dot`."""
        program = shutil.which("dot")
        if program is None:
            raise Error("a picture needs Graphviz's program 'dot', which is not on the path")
        try:
            source, command = self.dot.encode(), [program, "-Tsvg"]
            done = subprocess.run(
                command, input=source, capture_output=True, timeout=timeout, check=True
            )
        except (OSError, subprocess.SubprocessError) as error:
            raise Error(f"Graphviz gave no picture; try a lower most_nodes: {error}") from error
        return done.stdout.decode()

    def _repr_svg_(self) -> str | None:
        try:
            return self.to_svg(_SECONDS_TO_SHOW)
        except Error as error:
            warnings.warn(str(error), stacklevel=2)
            return None

    def __str__(self) -> str:
        return self.dot


def draw(model: ModelSource, most_nodes: int | None = 300) -> Drawing:
    """The graph with its scopes as clusters, folded as by `Model.to_dot`."""
    return Drawing(load(model).to_dot(most_nodes))
