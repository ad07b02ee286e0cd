"""Training a model."""

import math
import threading
import time
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sized
from contextlib import closing
from numbers import Integral

from sard import _arrays
from sard._arrays import Array, Feeds, feed_list
from sard._compute import compute, compute_options, hold_exception
from sard._core import (
    Arguments,
    CData,
    Error,
    Names,
    call,
    converting,
    create,
    encode,
    ffi,
    lib,
    listed,
    name_list,
    text,
)
from sard._losses import LossSpec, loss_chain
from sard._model import Model, ModelSource, Parameter, load
from sard._optimizers import AdamW, Optimizer
from sard._progress import Progress, Record
from sard._session import Fetcher

Data = Feeds | Iterable[Feeds]


def _positive(name: str, value: int) -> int:
    if not isinstance(value, Integral) or not 0 < value < 2**63:
        raise Error(f"{name} must be a positive integer, not {value!r}")
    return value


def _metrics(metrics: CData) -> Record:
    accuracy = {} if math.isnan(metrics.accuracy) else {"accuracy": metrics.accuracy}
    return {"loss": metrics.loss, **accuracy}


def _batches(data: Iterable[Feeds]) -> Iterator[tuple[Feeds, int]]:
    """Each batch with its number of examples."""
    batch = None
    for batch in data if isinstance(data, Iterable) else [data]:
        if not isinstance(batch, Mapping):
            raise Error(
                f"data is a dict of arrays, or an iterable of such, not {type(batch).__name__}"
            )
        yield (
            batch,
            next((len(a) for a in batch.values() if getattr(a, "ndim", isinstance(a, list))), 1),
        )
    if batch is None:
        raise Error("the data has no batches; an iterator serves only one pass, so give a list")


class Trainer:
    """Trains its own copy of a model's weights.

    `train` and `freeze` are globs over the parameters' names and layer paths, and `freeze` wins.
    `fixed` holds inputs that are the same in every step. `seed` governs shuffling and dropout.
    """

    def __init__(  # noqa: PLR0913
        self,
        model: ModelSource,
        loss: LossSpec,
        optimizer: Optimizer | None = None,
        *,
        train: Names = None,
        freeze: Names = None,
        fixed: Feeds | None = None,
        threads: int | None = None,
        device: str = "cpu",
        seed: int = 0,
    ) -> None:
        source = load(model)
        optimizer = AdamW() if optimizer is None else optimizer
        if not isinstance(optimizer, Optimizer):
            raise Error(
                f"the optimizer must be one of sard's, such as sard.AdamW(), not {optimizer!r}"
            )
        trained = name_list("*" if train is None else train)
        if not trained:
            raise Error("train is empty, so nothing would be trained")
        self._lock = threading.Lock()
        self._lr = optimizer.lr
        arguments = Arguments()
        options = arguments.options(
            "sard_train_options",
            loss=loss_chain(arguments, loss),
            optimizer=arguments.options("sard_optimizer", **optimizer._fields()),
            train=arguments.names(trained),
            freeze=arguments.names(freeze),
            fixed=feed_list(arguments, fixed, Fetcher(source).types),
            seed=seed,
            compute=compute_options(arguments, threads, device),
        )
        self._handle = create("trainer", lib.sard_trainer_new, source._handle, options)
        self._source = Model(create("model", lib.sard_trainer_source, self._handle))
        self._fetcher = Fetcher(self._source)
        self._names = [text(name) for name in listed(lib.sard_trainer_parameter, self._handle)]
        for notice in listed(lib.sard_trainer_notice, self._handle):
            warnings.warn(text(notice), stacklevel=2)

    @property
    def parameters(self) -> list[Parameter]:
        """The parameters that are trained."""
        trained = set(self._names)
        return [p for p in self._source.parameters if p.name in trained]

    @property
    def lr(self) -> float:
        """The learning rate. Setting it costs nothing, so a schedule is a loop that sets it."""
        return self._lr

    @lr.setter
    def lr(self, value: float) -> None:
        with self._lock, converting("lr must be a number"):
            call(lib.sard_trainer_set_lr, self._handle, value)
        self._lr = value

    def step(self, batch: Feeds) -> float:
        """One update; returns the loss before it. A step that fails changes nothing."""
        arguments = Arguments()
        loss = ffi.new("double *")
        with self._lock:
            compute(lib.sard_trainer_step, self._handle, self._feeds(arguments, batch), loss)
        return float(loss[0])

    def gradients(self, batch: Feeds, wrt: Names = None) -> dict[str, Array]:
        """The loss's gradients for inputs, parameters or globs; by default, for all trained."""
        names = self._names if wrt is None else [n for w in name_list(wrt) for n in self._named(w)]
        with self._lock:
            return self._fetcher.fetch(lib.sard_trainer_gradients, self._handle, batch, names)

    def run(self, feeds: Feeds, outputs: Names = None) -> dict[str, Array]:
        """As `Session.run`, in inference mode, on the current weights."""
        names = self._fetcher.names(outputs)
        with self._lock:
            return self._fetcher.fetch(lib.sard_trainer_run, self._handle, feeds, names)

    def weights(self) -> dict[str, Array]:
        """Copies of the trained parameters, shaped as in the file."""
        with self._lock:
            return {
                name: _arrays.copy(lib.sard_trainer_weight(self._handle, encode(name)))
                for name in self._names
            }

    def set_weights(self, weights: Feeds) -> None:
        """Replace any of the trained parameters: all that are given, or none."""
        arguments = Arguments()
        with self._lock:
            call(lib.sard_trainer_set_weights, self._handle, self._feeds(arguments, weights))

    def model(self) -> Model:
        """The graph that came in, with the current weights."""
        with self._lock:
            return Model(create("model", lib.sard_trainer_model, self._handle))

    def evaluate(self, data: Data, batch_size: int = 64) -> Record:
        """The "loss" in inference mode and, under cross-entropy, the "accuracy".

        `data` is a dict of arrays whose first axes count examples, or an iterable of batches.
        """
        if isinstance(data, Mapping):
            return _metrics(self._evaluate(data, _positive("batch_size", batch_size)))
        parts = [
            (self._evaluate(batch, lib.SARD_WHOLE_BATCH), size) for batch, size in _batches(data)
        ]
        labels = sum(part.labels for part, _ in parts)
        weights = [part.labels if labels else size for part, size in parts]
        losses = [part.loss * weight for (part, _), weight in zip(parts, weights, strict=True)]
        correct = sum(part.accuracy * part.labels for part, _ in parts if part.labels)
        accuracy = {"accuracy": correct / labels} if labels else {}
        return {"loss": sum(losses) / max(sum(weights), 1), **accuracy}

    def fit(  # noqa: PLR0913
        self,
        data: Data,
        epochs: int = 1,
        batch_size: int = 64,
        eval: Data | None = None,  # noqa: A002
        *,
        shuffle: bool = True,
        progress: bool | None = None,
    ) -> list[Record]:
        """Train for whole epochs, and return one record for each.

        A dict of arrays is shuffled and cut into batches; an iterable of batches is taken as it
        comes. A record has "epoch", "loss" and "seconds", and with held-out data "eval_loss" and
        "eval_accuracy". The progress bar shows on a terminal, unless `progress` says otherwise.
        """
        _positive("batch_size", batch_size)
        with closing(Progress(_positive("epochs", epochs), progress)) as shown:
            if isinstance(eval, Mapping):  # so that data of the wrong shape does not cost an epoch
                first = {k: a[:batch_size] if getattr(a, "ndim", 0) else a for k, a in eval.items()}
                self._evaluate(first, batch_size)
            for _ in range(epochs):
                start = time.perf_counter()
                if isinstance(data, Mapping):
                    loss = self._epoch_of_arrays(data, batch_size, shuffle, shown)
                else:
                    loss = self._epoch_of_batches(data, shown)
                held_out = None if eval is None else self.evaluate(eval, batch_size)
                shown.end_epoch(loss, time.perf_counter() - start, held_out)
        return shown.history

    def _named(self, name_or_glob: str) -> list[str]:
        try:
            return [self._source.value(name_or_glob).name]
        except Error:
            return [parameter.name for parameter in self._source.select(name_or_glob)]

    def _feeds(self, arguments: Arguments, feeds: Feeds) -> tuple[CData, int]:
        return feed_list(arguments, feeds, self._fetcher.types)

    def _evaluate(self, data: Feeds, batch_size: int) -> CData:
        arguments = Arguments()
        metrics = arguments.options("sard_metrics")
        with self._lock:
            fed = self._feeds(arguments, data)
            compute(lib.sard_trainer_evaluate, self._handle, fed, batch_size, metrics)
        return metrics

    def _epoch_of_arrays(
        self, data: Feeds, batch_size: int, shuffle: bool, shown: Progress
    ) -> float:
        mean_loss = math.nan

        def report(_user: CData, progress: CData) -> None:
            nonlocal mean_loss
            mean_loss = progress.loss
            shown.step(progress.steps, mean_loss)

        arguments = Arguments()
        callback = ffi.callback("void(void *, sard_progress *)", report, onerror=hold_exception)
        options = arguments.options(
            "sard_fit_options", batch_size=batch_size, keep_order=not shuffle, on_progress=callback
        )
        with self._lock:
            compute(lib.sard_trainer_fit, self._handle, self._feeds(arguments, data), options)
        return mean_loss

    def _epoch_of_batches(self, data: Iterable[Feeds], shown: Progress) -> float:
        total, examples = 0.0, 0
        for batch, size in _batches(data):
            total += self.step(batch) * size
            examples += size
            shown.step(len(data) if isinstance(data, Sized) else None, total / max(examples, 1))
        return total / max(examples, 1)
