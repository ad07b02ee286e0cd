"""Running a model."""

from collections.abc import Callable, Container, Iterable
from typing import Any

from sard._arrays import Array, Feeds, FeedType, feed_list, take_all
from sard._compute import compute, compute_options
from sard._core import Arguments, CData, Error, Names, create, ffi, lib, name_list
from sard._inspect import COLLECTIONS, signature
from sard._model import Model, ModelSource, load
from sard._profile import Profile
from sard._replicas import Replica
from sard._rerun import Rerun, are_small_arrays


class _ValueTypes(dict[str, FeedType]):
    """The types of a model's values, by name: an initializer may be fed too."""

    def __init__(self, model: Model, wanted: list[str]) -> None:
        self._model, self.wanted = model, wanted

    def stored(self) -> list[str]:
        return [value.name for value in self._model.initializers]

    def __missing__(self, name: str) -> FeedType:
        try:
            value = self._model.value(name)
            self[name] = FeedType(value.dtype, tuple(COLLECTIONS[k] for k in value.collections))
        except Error:  # a loss's target, or a mistake that the library will word
            self[name] = FeedType()
        return self[name]


class Fetcher:
    """Makes the calls that take feeds and names, and give one tensor for each name."""

    def __init__(
        self, model: Model, targets: Iterable[str] = (), fixed: Container[str] = ()
    ) -> None:
        fed = dict.fromkeys([*(value.name for value in model.inputs), *targets])
        self.types = _ValueTypes(model, [name for name in fed if name not in fixed])
        self.outputs = [value.name for value in model.outputs]

    def fetch(
        self, function: Callable[..., int], handle: CData, feeds: Feeds | None, names: list[str]
    ) -> dict[str, Array]:
        return self.run(function, handle, feeds, names) if names else {}

    def run(
        self, function: Callable[..., int], handle: CData, feeds: Feeds | None, names: list[str]
    ) -> dict[str, Array]:
        arguments = Arguments()
        results = ffi.new("sard_tensor *[]", len(names))
        fed = feed_list(arguments, feeds, self.types, for_run=True)
        compute(function, handle, fed, arguments.names(names), results)
        return take_all(names, results)

    def names(self, outputs: Names) -> list[str]:
        return self.outputs if outputs is None else name_list(outputs)


class Session:
    """Runs a model. One session may be run from many threads at once.

    With `check_finite`, a run fails at the first node that makes a NaN or an infinity. The values
    that `print` names go to standard error in each run. `skip_rules` has globs of the names in
    `sard.session_rules()`, to plan without. With a `replica`, its collective operators meet those
    of the other replicas.
    """

    def __init__(  # noqa: PLR0913
        self,
        model: ModelSource,
        threads: int | None = None,
        device: str = "cpu",
        *,
        precision: str = "float32",
        check_finite: bool = False,
        profile: Profile | None = None,
        print: Names = None,  # noqa: A002
        skip_rules: Names = None,
        replica: Replica | None = None,
    ) -> None:
        self.model = load(model)
        self._fetcher = Fetcher(self.model)
        self._profile = profile
        arguments = Arguments()
        options = compute_options(
            arguments,
            threads,
            device,
            precision=precision,
            check_finite=check_finite,
            profile=profile,
            printed=name_list(print),
            skip_rules=skip_rules,
            replica=replica,
        )
        self._handle = create("session", lib.sard_session_new, self.model._handle, options)
        # For all outputs, and for some. A thread takes one out while it uses it.
        self._reruns: dict[bool, Rerun] = {}
        self._last_shapes: object = None
        self._may_rerun = replica is None  # a failed try would be the others' failure too

    def run(self, feeds: Feeds | None = None, outputs: Names = None) -> dict[str, Any]:
        """Compute the model's outputs, or the values named. Unneeded inputs may be left out.

        A sequence is a list, a map is a dict, and an empty optional is None.
        """
        names = self._fetcher.names(outputs)
        rerun = self._reruns.pop(outputs is None, None)
        has_failed = False
        if rerun and type(feeds) is dict and rerun.names == names and rerun.take(feeds):
            results = rerun.run()
            if results is not None:
                self._reruns[outputs is None] = rerun
                return results
            has_failed = True
        results = self._fetcher.fetch(lib.sard_session_run, self._handle, feeds, names)
        if has_failed:  # yet the data is good, so the sizes of the results depend on it
            self._may_rerun = False
        if self._may_rerun and results and type(feeds) is dict:
            self._prepare_rerun(outputs is None, feeds, results)
        return results

    def run_on_device(self, feeds: Feeds | None = None, outputs: Names = None) -> dict[str, Any]:
        """As `run`, but on a GPU each array of numbers stays there, as a `DeviceArray`."""
        names = self._fetcher.names(outputs)
        return self._fetcher.fetch(lib.sard_session_run_on_device, self._handle, feeds, names)

    def __repr__(self) -> str:
        return f"<sard.Session {signature(self.model.inputs, self.model.outputs)}>"

    def _prepare_rerun(self, is_for_all: bool, feeds: Feeds, results: Feeds) -> None:
        """Once the same shapes have come twice in a row."""
        shapes = [getattr(array, "shape", None) for array in (*feeds.values(), *results.values())]
        if shapes == self._last_shapes and are_small_arrays(feeds, results):
            self._reruns[is_for_all] = Rerun(self._handle, feeds, results)
        self._last_shapes = shapes
