"""The settings of PopART's optimizers. Their formulas are in _formulas.py."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from sard import Error
from sard.popart._enums import (
    AdamMode,
    AdaptiveMode,
    DataType,
    SGDAccumulatorAndMomentum,
    WeightDecayMode,
)


class OptimizerValue:
    """A hyper-parameter. Only one that is not constant may change once a session is made."""

    def __init__(self, val: float | tuple[float, bool] = 0.0, isConst: bool = True) -> None:
        value, is_const = val if isinstance(val, tuple) else (val, isConst)
        self._value, self._is_const = float(np.float32(value)), bool(is_const)

    def val(self) -> float:
        return self._value

    def isConst(self) -> bool:
        return self._is_const

    def __eq__(self, other: object) -> bool:
        return isinstance(other, OptimizerValue) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self._value, self._is_const))


Values = Mapping[str, tuple[float, bool] | OptimizerValue]


class OptimizerValueMap:
    """One hyper-parameter's default, and its values for single weights."""

    def __init__(self, default: OptimizerValue) -> None:
        self._default, self._specific = default, dict[str, OptimizerValue]()

    def getDefault(self) -> OptimizerValue:
        return self._default

    def get(self, id: str) -> OptimizerValue:
        return self._specific.get(id, self._default)


@dataclass
class ClipNormSettings:
    """Bounds the joint norm of these weights' gradients. None stands for all the weights."""

    weightIds: list[str] | None
    maxNorm: float

    @staticmethod
    def clipWeights(weightIds: Iterable[str], maxNorm: float) -> "ClipNormSettings":
        return ClipNormSettings(list(weightIds), maxNorm)

    @staticmethod
    def clipAllWeights(maxNorm: float) -> "ClipNormSettings":
        return ClipNormSettings(None, maxNorm)


def _checked(name: str, given: Any) -> OptimizerValue:
    if isinstance(given, tuple | list) and len(given) == 2:
        given = OptimizerValue(*given)
    if not isinstance(given, OptimizerValue):
        raise Error(f"{name} must be a pair (value, isConst), not {given!r}")
    if not given.val() >= 0:
        raise Error(f"{name} cannot be negative, as {given.val():g} is")
    if given.val() == 0 and name in {"eps", "lossScaling", "velocityScaling"}:
        raise Error(f"{name} must be positive")
    if given == OptimizerValue(0) and name == "learningRate":
        raise Error("a constant learningRate cannot be 0")
    return given


def _default_key(name: str) -> str:
    return name if name in {"lossScaling", "nesterov"} else f"default{name[0].upper()}{name[1:]}"


def _check_keys(given: Iterable[str], known: Iterable[str]) -> None:
    if unknown := set(given).difference(known):
        raise Error(f"the optimizer has no {sorted(unknown)}, but {sorted(known)}")


def _getter(name: str) -> Any:
    return lambda optimizer: optimizer._values[name]


class Optimizer:
    """The base of SGD, Adam and Adaptive."""

    _DEFAULTS: ClassVar[dict[str, float]] = {}

    def __init__(
        self, values: Values | None, clipping: Iterable[ClipNormSettings], **modes: object
    ) -> None:
        given, defaults = values or {}, {**self._DEFAULTS, "lossScaling": 1}
        _check_keys(given, [_default_key(name) for name in defaults])
        self._values = {
            name: OptimizerValueMap(_checked(name, given.get(_default_key(name), (default, True))))
            for name, default in defaults.items()
        }
        self._loss_scaling = self._values.pop("lossScaling").getDefault()
        self._clipping, self._modes = list(clipping), modes
        if len(self._clipping) > 1 and any(clip.weightIds is None for clip in self._clipping):
            raise Error("clipAllWeights cannot be combined with other ClipNormSettings")
        if not all(clip.maxNorm > 0 for clip in self._clipping):
            raise Error("a maxNorm must be positive")
        self._check_values({name: x.getDefault() for name, x in self._values.items()})

    def _check_values(self, values: Mapping[str, OptimizerValue]) -> None:
        """Refuse a combination of one weight's values."""

    def _values_of(self, id: str) -> dict[str, OptimizerValue]:
        return {name: values.get(id) for name, values in self._values.items()}

    def insertSpecific(self, weight: str, values: Values) -> None:
        _check_keys(values, self._values)
        if self.hasSpecific(weight):
            raise Error(f"the optimizer has specific values for '{weight}' already")
        own = self._values_of(weight) | {name: _checked(name, x) for name, x in values.items()}
        self._check_values(own)
        for name, value in own.items():
            self._values[name]._specific[weight] = value

    def hasSpecific(self, weight: str) -> bool:
        return weight in self._values["learningRate"]._specific

    def lossScaling(self) -> OptimizerValue:
        return self._loss_scaling

    def getLossScalingVal(self) -> float:
        return self._loss_scaling.val()

    learningRates, weightDecays = _getter("learningRate"), _getter("weightDecay")

    def _check_replacement(self, new: "Optimizer", weights: Iterable[str]) -> None:
        """A session's graph is made for the old one's formula and constants."""
        if not isinstance(new, Optimizer) or new._DEFAULTS is not self._DEFAULTS:
            raise Error(f"a {type(self).__name__} cannot be replaced by a {type(new).__name__}")
        for name, mode in self._modes.items():
            if new._modes[name] != mode:
                raise Error(f"the optimizer's {name} cannot change")
        if new._clipping != self._clipping:
            raise Error("the optimizer's clip_norm_settings cannot change")
        pairs = [("lossScaling", self._loss_scaling, new._loss_scaling)]
        for id in weights:
            pairs += [
                (name, x.get(id), new._values[name].get(id)) for name, x in self._values.items()
            ]
        for name, before, after in pairs:
            if before.isConst() and before.val() != after.val():
                raise Error(
                    f"{name} is constant at {before.val():g}, so it cannot be {after.val():g}"
                )


class SGD(Optimizer):
    """The data types are accepted and unused here and below: all state is float32 at least."""

    _DEFAULTS: ClassVar[dict[str, float]] = {
        "learningRate": 0.1,
        "weightDecay": 0,
        "momentum": 0,
        "dampening": 0,
        "velocityScaling": 1,
        "nesterov": 0,
    }

    def __init__(  # noqa: PLR0913, PLR0917
        self,
        pyd: Values | None = None,
        clip_norm_settings: Iterable[ClipNormSettings] = (),
        accumulatorAndMomentum: SGDAccumulatorAndMomentum = SGDAccumulatorAndMomentum.Combined,
        accumType: DataType = DataType.UNDEFINED,
        accl1Type: DataType = DataType.UNDEFINED,
        debugContext: str = "sgd",
    ) -> None:
        super().__init__(pyd, clip_norm_settings, accumulatorAndMomentum=accumulatorAndMomentum)

    def _check_values(self, values: Mapping[str, OptimizerValue]) -> None:
        if values["nesterov"].val() and values["dampening"].val():
            raise Error("Nesterov momentum needs a dampening of 0")

    momentums, dampenings = _getter("momentum"), _getter("dampening")
    velocityScalings, nesterovs = _getter("velocityScaling"), _getter("nesterov")


class ConstSGD(SGD):
    def __init__(
        self,
        learning_rate: float,
        weight_decay: float = 0.0,
        loss_scaling: float = 1.0,
        clip_norm_settings: Iterable[ClipNormSettings] = (),
    ) -> None:
        values = {
            "defaultLearningRate": (learning_rate, True),
            "defaultWeightDecay": (weight_decay, True),
            "lossScaling": (loss_scaling, True),
        }
        super().__init__(values, clip_norm_settings)


class Adam(Optimizer):
    _DEFAULTS: ClassVar[dict[str, float]] = {
        "learningRate": 0.1,
        "weightDecay": 0,
        "beta1": 0.9,
        "beta2": 0.999,
        "eps": 1e-6,
        "maxWeightNorm": 10,
    }

    def __init__(  # noqa: PLR0913, PLR0917
        self,
        values: Values | None = None,
        mode: AdamMode = AdamMode.Adam,
        weight_decay_mode: WeightDecayMode = WeightDecayMode.Decay,
        accum_type: DataType = DataType.UNDEFINED,
        accl1_type: DataType = DataType.FLOAT,
        accl2_type: DataType = DataType.FLOAT,
        clip_norm_settings: Iterable[ClipNormSettings] = (),
        scaled_optimizer_state: bool = False,
        debugContext: str = "adam",
    ) -> None:
        super().__init__(
            values,
            clip_norm_settings,
            mode=mode,
            weight_decay_mode=weight_decay_mode,
            scaled_optimizer_state=scaled_optimizer_state,
        )

    beta1s, beta2s = _getter("beta1"), _getter("beta2")
    epss, maxWeightNorms = _getter("eps"), _getter("maxWeightNorm")


class Adaptive(Optimizer):
    _DEFAULTS: ClassVar[dict[str, float]] = {
        "learningRate": 0.01,
        "weightDecay": 0,
        "alpha": 0.99,
        "momentum": 0,
        "eps": 1e-6,
    }

    def __init__(  # noqa: PLR0913, PLR0917
        self,
        values: Values | None = None,
        mode: AdaptiveMode = AdaptiveMode.RMSProp,
        weight_decay_mode: WeightDecayMode = WeightDecayMode.Decay,
        accum_type: DataType = DataType.UNDEFINED,
        accl1_type: DataType = DataType.FLOAT,
        accl2_type: DataType = DataType.FLOAT,
        accl3_type: DataType = DataType.UNDEFINED,
        rmsprop_tf_variant: bool = False,
        debugContext: str = "adaptive",
    ) -> None:
        if rmsprop_tf_variant and mode not in {AdaptiveMode.RMSProp, AdaptiveMode.CenteredRMSProp}:
            raise Error("rmsprop_tf_variant is only for RMSProp and CenteredRMSProp")
        super().__init__(
            values,
            (),
            mode=mode,
            weight_decay_mode=weight_decay_mode,
            rmsprop_tf_variant=rmsprop_tf_variant,
        )

    alphas, momentums, epss = _getter("alpha"), _getter("momentum"), _getter("eps")
