"""The prefixes of the tensors that a session adds, which a model's own ids may not contain."""

import re
from collections.abc import Iterable

from sard import Error

GRADIENT, UPDATED, ACCUM = "Gradient___", "UpdatedVar___", "Accum___"
ACCL, ACCL1, ACCL2, ACCL3, STEP = "Accl___", "Accl1___", "Accl2___", "Accl3___", "Step___"
STATE_PREFIXES = (ACCL, ACCL1, ACCL2, ACCL3, STEP, ACCUM)
LOSS_SCALING = "lossScaling_"

_RESERVED = re.compile(
    "(Gradient|Accum|Accl[123]?|Step|Counter|AcclIntoReduce|AcclIntoUpdate|AcclOutOfAcclUpdate"
    "|AdamUpdater|AdaptiveUpdater|LambR[12]Sq|GlobalNorm|UpdatedVar|anchorSum|anchorFinal"
    "|ConstValue|Index|Init|Iterator|LoopCond|randomSeed|randomSeedModifier|RemoteArg|Stashed"
    "|Restored|cycleCount|AutomaticLossScaleProxy|___default|___specific)___"
    "|lossScaling_|LossScalingRatio_|PreviousLossScaling_"
)


def check_not_reserved(ids: Iterable[str]) -> None:
    for id in ids:
        if found := _RESERVED.search(id):
            raise Error(f"the id '{id}' contains '{found[0]}', which is reserved")


def split_prefix(id: str) -> tuple[str, str]:
    """("Gradient___", "w") for "Gradient___w", and ("", id) for an id without such a prefix."""
    prefixes = (GRADIENT, UPDATED, *STATE_PREFIXES)
    prefix = next((prefix for prefix in prefixes if id.startswith(prefix)), "")
    return prefix, id.removeprefix(prefix)


def reservedGradientPrefix() -> str:
    return GRADIENT


def reservedUpdatedVarPrefix() -> str:
    return UPDATED


def reservedAccumPrefix() -> str:
    return ACCUM


def reservedAcclPrefix() -> str:
    return ACCL


def reservedAccl1Prefix() -> str:
    return ACCL1


def reservedAccl2Prefix() -> str:
    return ACCL2


def reservedAccl3Prefix() -> str:
    return ACCL3


def reservedStepPrefix() -> str:
    return STEP


def reservedLossScalingPrefix() -> str:
    return LOSS_SCALING
