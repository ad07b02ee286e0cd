"""The prefixes of the tensors that a session adds, which a model's own ids may not contain."""

import re
from collections.abc import Callable, Iterable

from sard import Error

GRADIENT, UPDATED, ACCUM = "Gradient___", "UpdatedVar___", "Accum___"
ACCL, ACCL1, ACCL2, ACCL3, STEP = "Accl___", "Accl1___", "Accl2___", "Accl3___", "Step___"
STATE_PREFIXES = (ACCL, ACCL1, ACCL2, ACCL3, STEP, ACCUM)
LOSS_SCALING, FINAL_LOSS_SCALE = "lossScaling_", "finalLossScale"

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


def _getter(prefix: str) -> Callable[[], str]:
    return lambda: prefix


reservedGradientPrefix = _getter(GRADIENT)
reservedUpdatedVarPrefix = _getter(UPDATED)
reservedAccumPrefix = _getter(ACCUM)
reservedAcclPrefix = _getter(ACCL)
reservedAccl1Prefix = _getter(ACCL1)
reservedAccl2Prefix = _getter(ACCL2)
reservedAccl3Prefix = _getter(ACCL3)
reservedStepPrefix = _getter(STEP)
reservedLossScalingPrefix = _getter(LOSS_SCALING)
# No session here has such tensors, but scripts filter ids by these.
reservedAcclToReducePrefix = _getter("AcclIntoReduce___")
reservedAcclToUpdatePrefix = _getter("AcclIntoUpdate___")
reservedAcclFinalOutPrefix = _getter("AcclOutOfAcclUpdate___")
reservedAdamUpdaterPrefix = _getter("AdamUpdater___")
reservedLambR1SqPrefix = _getter("LambR1Sq___")
reservedLambR2SqPrefix = _getter("LambR2Sq___")
reservedStashedPrefix = _getter("Stashed___")
reservedRestoredPrefix = _getter("Restored___")
reservedRandomSeedPrefix = _getter("randomSeed___")
reservedRemoteArgPrefix = _getter("RemoteArg___")
