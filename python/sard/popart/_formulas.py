"""PopART's optimizers, written as builder calls on one weight."""

from collections.abc import Mapping
from typing import Any

from sard import Builder, Value
from sard.popart._enums import AdamMode, AdaptiveMode, SGDAccumulatorAndMomentum, WeightDecayMode
from sard.popart._optimizers import SGD, Adam, Adaptive, Optimizer
from sard.popart._reserved import ACCL, ACCL1, ACCL2, ACCL3, STEP

# A constant hyper-parameter is a float, and any other a Value.
Hyper = Mapping[str, Any]
Floats = Mapping[str, float]
State = dict[str, Value]  # by prefix


def _is_zero(hyper: object) -> bool:
    return isinstance(hyper, float) and hyper == 0


def _plus_scaled(x: Value, factor: Any, y: Value) -> Value:
    return x if _is_zero(factor) else x + factor * y


def _stepped(w: Value, rate: float | Value, x: Value) -> Value:
    return w - x * rate


def _average(keep: Any, old: Value, new: Value) -> Value:
    mean: Value = keep * old + (1 - keep) * new
    return mean


def norm(b: Builder, *tensors: Value) -> Value:
    squares = [b.onnx.ReduceSumSquare(tensor, keepdims=0) for tensor in tensors]
    return b.onnx.Sqrt(b.onnx.Sum(*squares))


class Formula:
    """An update, and how files hold its state."""

    def __init__(self, optimizer: Optimizer) -> None:
        self._modes = optimizer._modes
        self._is_l2 = self._modes.get("weight_decay_mode") == WeightDecayMode.L2Regularization

    def first_state(self, has_momentum: bool) -> dict[str, float]:
        """The tensors of state, and what they start filled with."""
        raise NotImplementedError

    def regularised(self, h: Hyper, w: Value, g: Value) -> Value:
        """The gradient as it is clipped."""
        return _plus_scaled(g, h["weightDecay"], w) if self._is_l2 else g

    def _decayed(self, h: Hyper, w: Value, x: Value) -> Value:
        return x if self._is_l2 else _plus_scaled(x, h["weightDecay"], w)

    def update(self, b: Builder, h: Hyper, w: Value, g: Value, state: State) -> Value:
        """Replaces the state, and gives the new weight."""
        raise NotImplementedError

    def as_saved(self, h: Floats, w: Value, prefix: str, x: Value) -> Value:
        """Here `h` has the lossScaling too."""
        return x

    def from_saved(self, h: Floats, w: Value, prefix: str, x: Value) -> Value:
        return x


class _SGDFormula(Formula):
    def first_state(self, has_momentum: bool) -> dict[str, float]:
        is_separate = self._modes["accumulatorAndMomentum"] == SGDAccumulatorAndMomentum.Separate
        return {ACCL1 if is_separate else ACCL: 0} if has_momentum else {}

    def update(self, b: Builder, h: Hyper, w: Value, g: Value, state: State) -> Value:
        g = _plus_scaled(g, h["weightDecay"], w)
        v = g if _is_zero(h["dampening"]) else (1 - h["dampening"]) * g
        for prefix in state:
            v = state[prefix] = v + h["momentum"] * state[prefix]
        nesterov, ahead = h["nesterov"], g + h["momentum"] * v
        if isinstance(nesterov, float):
            return _stepped(w, h["learningRate"], ahead if nesterov else v)
        return _stepped(w, h["learningRate"], b.onnx.Where(nesterov > 0, ahead, v))

    # The combined accumulator is the velocity with all of its next update but the gradient.

    def as_saved(self, h: Floats, w: Value, prefix: str, x: Value) -> Value:
        if prefix == ACCL:
            x = x * h["momentum"] + w * ((1 - h["dampening"]) * h["weightDecay"])
        return x * h["velocityScaling"]

    def from_saved(self, h: Floats, w: Value, prefix: str, x: Value) -> Value:
        x = x / h["velocityScaling"]
        if prefix == ACCL:
            x = x - w * ((1 - h["dampening"]) * h["weightDecay"])
            return x / h["momentum"] if h["momentum"] else x * 0
        return x


class _AdamFormula(Formula):
    def first_state(self, has_momentum: bool) -> dict[str, float]:
        is_corrected = self._modes["mode"] not in {AdamMode.AdamNoBias, AdamMode.LambNoBias}
        return dict.fromkeys([ACCL1, ACCL2, STEP] if is_corrected else [ACCL1, ACCL2], 0)

    def update(self, b: Builder, h: Hyper, w: Value, g: Value, state: State) -> Value:
        is_adamax = self._modes["mode"] == AdamMode.AdaMax
        m = state[ACCL1] = _average(h["beta1"], state[ACCL1], g)
        if is_adamax:
            v = state[ACCL2] = b.onnx.Max(h["beta2"] * state[ACCL2], abs(g))
        else:
            v = state[ACCL2] = _average(h["beta2"], state[ACCL2], g * g)
        if STEP in state:
            t = state[STEP] = state[STEP] + 1
            m = m / (1 - h["beta1"] ** t)
            v = v if is_adamax else v / (1 - h["beta2"] ** t)
        x = self._decayed(h, w, m / ((v if is_adamax else b.onnx.Sqrt(v)) + h["eps"]))
        rate = h["learningRate"]
        if self._modes["mode"] in {AdamMode.Lamb, AdamMode.LambNoBias}:
            length, stride = b.onnx.Min(norm(b, w), h["maxWeightNorm"]), norm(b, x)
            rate = rate * b.onnx.Where((length > 0) & (stride > 0), length / stride, 1.0)
        return _stepped(w, rate, x)

    def _saved_scale(self, h: Floats, prefix: str) -> float:
        if prefix == STEP or not self._modes["scaled_optimizer_state"]:
            return 1
        is_square = prefix == ACCL2 and self._modes["mode"] != AdamMode.AdaMax
        return h["lossScaling"] ** (2 if is_square else 1)

    def as_saved(self, h: Floats, w: Value, prefix: str, x: Value) -> Value:
        return x * self._saved_scale(h, prefix)

    def from_saved(self, h: Floats, w: Value, prefix: str, x: Value) -> Value:
        return x / self._saved_scale(h, prefix)


class _AdaptiveFormula(Formula):
    def first_state(self, has_momentum: bool) -> dict[str, float]:
        state = {ACCL1: 1.0 if self._modes["rmsprop_tf_variant"] else 0.0}
        if self._modes["mode"] in {AdaptiveMode.CenteredRMSProp, AdaptiveMode.AdaDelta}:
            state[ACCL2] = 0
        return state | ({ACCL3: 0} if has_momentum else {})

    def _direction(self, b: Builder, h: Hyper, g: Value, state: State) -> Value:
        mode, sqrt, alpha, eps = self._modes["mode"], b.onnx.Sqrt, h["alpha"], h["eps"]
        if mode == AdaptiveMode.AdaGrad:
            square = state[ACCL1] = state[ACCL1] + g * g
        else:
            square = state[ACCL1] = _average(alpha, state[ACCL1], g * g)
        if mode == AdaptiveMode.AdaDelta:
            x = g * sqrt(state[ACCL2] + eps) / sqrt(square + eps)
            state[ACCL2] = _average(alpha, state[ACCL2], x * x)
            return x
        if mode == AdaptiveMode.CenteredRMSProp:
            mean = state[ACCL2] = _average(alpha, state[ACCL2], g)
            square = square - mean * mean
        return g / (sqrt(square + eps) if self._modes["rmsprop_tf_variant"] else sqrt(square) + eps)

    def update(self, b: Builder, h: Hyper, w: Value, g: Value, state: State) -> Value:
        x, rate = self._direction(b, h, g, state), h["learningRate"]
        if ACCL3 in state:
            if self._modes["rmsprop_tf_variant"]:
                x, rate = x * rate, 1.0
            x = state[ACCL3] = x + h["momentum"] * state[ACCL3]
        return _stepped(w, rate, self._decayed(h, w, x))


def formula_of(optimizer: Optimizer) -> Formula:
    kinds = {SGD: _SGDFormula, Adam: _AdamFormula, Adaptive: _AdaptiveFormula}
    return next(kind for base, kind in kinds.items() if isinstance(optimizer, base))(optimizer)
