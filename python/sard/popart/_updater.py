"""Runs an optimizer: all the weights' updates are one graph, from tensors to their next values."""

import copy
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from sard import Builder, Error, Session, Value
from sard._arrays import Array
from sard.popart._arithmetic import evaluate
from sard.popart._formulas import formula_of, norm
from sard.popart._info import DType
from sard.popart._optimizers import Optimizer, OptimizerValue
from sard.popart._options import AutomaticLossScalingSettings
from sard.popart._reserved import GRADIENT, STEP, UPDATED, split_prefix

# Those of float16, so that an automatic scale stays one that PopART could have had.
_LEAST_SCALE, _MOST_SCALE = 2.0**-14, 2.0**15
_FACTOR = "factor"


class Updater:
    """Its tensors are the weights by id, and their state by prefix + id."""

    def __init__(self, optimizer: Optimizer, weights: Mapping[str, Array]) -> None:
        if not isinstance(optimizer, Optimizer):
            raise Error(f"the optimizer must be an SGD, Adam or Adaptive, not {optimizer!r}")
        self.optimizer = self._first = copy.deepcopy(optimizer)
        self._formula = formula_of(optimizer)
        self._weights = list(weights)
        self.first_state = {
            prefix + id: np.full(() if prefix == STEP else weight.shape, fill, weight.dtype)
            for id, weight in weights.items()
            for prefix, fill in self._state_of(id).items()
        }
        self._scalars: dict[str, tuple[str, str]] = {}  # each input's hyper-parameter and weight
        b = self._build(weights)
        self._session = Session(b.model()) if weights else None

    def _state_of(self, id: str) -> dict[str, float]:
        momentum = self._first._values_of(id).get("momentum", OptimizerValue(0))
        return self._formula.first_state(momentum != OptimizerValue(0))

    def _hyper(self, b: Builder, id: str, dtype: DType) -> dict[str, Any]:
        hyper: dict[str, Any] = {}
        for name, value in self._first._values_of(id).items():
            hyper[name] = value.val()
            if not value.isConst():
                hyper[name] = b.input(f"{name}___{id}", dtype, [])
                self._scalars[f"{name}___{id}"] = name, id
        return hyper

    def _clip(self, b: Builder, gradients: dict[str, Value]) -> None:
        for clip in self._first._clipping:
            ids = self._weights if clip.weightIds is None else clip.weightIds
            if unknown := set(ids) - gradients.keys():
                raise Error(f"{sorted(unknown)} are not trained, and so cannot be clipped")
            if ids:
                length = norm(b, *(gradients[id] for id in ids))
                factor = float(clip.maxNorm) / b.onnx.Max(length, float(clip.maxNorm))
                gradients.update({id: gradients[id] * factor for id in ids})

    def _build(self, weights: Mapping[str, Array]) -> Builder:
        b = Builder()
        held = {**weights, **self.first_state}
        tensors = {id: b.input(f"held/{id}", x.dtype, x.shape) for id, x in held.items()}
        hypers = {id: self._hyper(b, id, x.dtype) for id, x in weights.items()}
        gradients = {}
        for id, x in weights.items():
            g = b.input(GRADIENT + id, x.dtype, x.shape) * b.input(f"{_FACTOR}/{id}", x.dtype, [])
            gradients[id] = self._formula.regularised(hypers[id], tensors[id], g)
        self._clip(b, gradients)
        for id in weights:
            state = {prefix: tensors[prefix + id] for prefix in self._state_of(id)}
            weight = self._formula.update(b, hypers[id], tensors[id], gradients[id], state)
            for prefix, value in {"": weight, **state}.items():
                b.output(value, UPDATED + prefix + id)
        return b

    def replace(self, optimizer: Optimizer) -> None:
        self._first._check_replacement(optimizer, self._weights)
        self.optimizer = copy.deepcopy(optimizer)

    def update(
        self, held: Mapping[str, Array], sums: Mapping[str, Array], factors: Mapping[str, float]
    ) -> dict[str, Array]:
        """The next tensors. A weight's gradient is its sum times its factor."""
        feeds: dict[str, Any] = {
            f"held/{id}": held[id] for id in (*self._weights, *self.first_state)
        }
        for id in self._weights:
            feeds[GRADIENT + id], feeds[f"{_FACTOR}/{id}"] = sums[id], factors[id]
        for key, (name, id) in self._scalars.items():
            feeds[key] = self.optimizer._values[name].get(id).val()
        results = self._session.run(feeds) if self._session else {}
        return {name.removeprefix(UPDATED): x for name, x in results.items()}

    def converted(self, id: str, state: Array, weight: Array, *, to_saved: bool) -> Array:
        """A tensor of state as PopART's files hold it, or from that."""
        prefix, weight_id = split_prefix(id)
        hyper = {name: x.val() for name, x in self.optimizer._values_of(weight_id).items()}
        hyper["lossScaling"] = self.optimizer.getLossScalingVal()
        convert = self._formula.as_saved if to_saved else self._formula.from_saved
        return evaluate(lambda _, x, w: convert(hyper, w, prefix, x), state, weight)


class LossScaler:
    """The automatic factor on the loss scale. It falls when too many gradients are large."""

    def __init__(self, settings: AutomaticLossScalingSettings, types: Mapping[str, DType]) -> None:
        """`types` has those of the tracked gradients, as the model declares them."""
        shares = settings.binEdgeLocation, settings.thresholdUpperCountProportion
        if settings.updatePeriod < 1 or not all(0 <= share <= 1 for share in shares):
            raise Error(f"a period is at least 1 and a proportion in [0, 1], unlike in {settings}")
        self._settings, self.factor = settings, 1.0
        self._edges = {
            id: settings.binEdgeLocation * float(np.finfo(dtype).max) for id, dtype in types.items()
        }
        self._large = self._seen = self._updates = 0
        b = Builder()
        x, edge = b.input("x", "float64"), b.input("edge", "float64", [])
        b.output(b.onnx.ReduceSum(b.onnx.Cast(~(abs(x) <= edge), to="int64"), keepdims=0), "large")
        self._counter = Session(b.model())

    def watch(self, results: Iterable[Mapping[str, Array]]) -> None:
        for result in results:
            for id, edge in self._edges.items():
                feeds = {"x": result[id].astype(np.float64), "edge": edge}
                self._large += int(self._counter.run(feeds)["large"])
                self._seen += result[id].size

    def after_update(self, base_scale: float) -> None:
        self._updates += 1
        if self._updates % self._settings.updatePeriod:
            return
        is_high = self._large > self._settings.thresholdUpperCountProportion * self._seen
        factor = self.factor * (0.5 if is_high else 2)
        if base_scale * factor >= _LEAST_SCALE if is_high else base_scale * factor <= _MOST_SCALE:
            self.factor = factor
        self._large = self._seen = 0
