"""SessionOptions, its parts, and Patterns."""

import copy
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from sard.popart import _enums as enums
from sard.popart._enums import PatternsLevel
from sard.popart._errors import UnsupportedError
from sard.popart._settings import TensorLocationSettings


@dataclass
class AutomaticLossScalingSettings:
    enabled: bool = False
    toTrackTensors: list[str] | None = None
    binEdgeLocation: float = 0.125
    thresholdUpperCountProportion: float = 1e-7
    updatePeriod: int = 1
    gradientTensorTrackingMethod: int = 0


@dataclass
class AccumulateOuterFragmentSettings:
    schedule: int = enums.AccumulateOuterFragmentSchedule.Serial
    excludedVirtualGraphs: list[int] = field(default_factory=list)


@dataclass
class AutodiffSettings:
    stitchStrategy: int = enums.AutodiffStitchStrategy.RecomputeAllNonInputs


@dataclass
class BatchSerializationSettings:
    factor: int = 0
    concatOnVirtualGraphChange: bool = True
    concatOnExecutionPhaseChange: bool = True
    concatOnPipelineStageChange: bool = True
    transformContext: int = enums.BatchSerializationTransformContext.Fwd
    method: int = enums.BatchSerializationMethod.UnrollDynamic
    batchSchedule: int = enums.BatchSerializationBatchSchedule.Isomorphic


@dataclass
class ExecutionPhaseSettings:
    phases: int = 1
    stages: int = 2
    weightIOSchedule: int = enums.ExecutionPhaseIOSchedule.Preload
    activationIOSchedule: int = enums.ExecutionPhaseIOSchedule.Preload
    optimizerStateIOSchedule: int = enums.ExecutionPhaseIOSchedule.OnDemand
    accumulatorIOSchedule: int = enums.ExecutionPhaseIOSchedule.Preload
    schedule: int = enums.ExecutionPhaseSchedule.Interleaving


@dataclass
class ReplicatedCollectivesSettings:
    prepareScheduleForMergingCollectives: bool = False
    mergeAllReduceCollectives: bool = False
    mergeReduceScatterCollectives: bool = False
    mergeAllGatherCollectives: bool = False


def _each(default: object, names: str) -> dict[str, object]:
    return dict.fromkeys(names.split(), default)


# These would change results in ways that sard cannot follow, so a session refuses them.
_REFUSED = _each(False, "enableDistributedReplicatedGraphs groupNormStridedChannelGrouping")

# These steer Graphcore's compiler or hardware, and no result depends on them.
_WITHOUT_EFFECT = {
    **_each(
        False,
        """aliasZeroCopy createHostTransferableTensorWithOffset
        createImplicitPipeliningFwdOnlyProgram decomposeGradSum
        disableGradAccumulationTensorStreams dotOpNames enableConstantFoldingOfMultipleConsumers
        enableEngineCaching enableEfficientOverlapIOTopoCons enableExplicitMainLoops
        enableInplaceAmbiguityChecking enableLoadAndOffloadRNGState enableNonStableSoftmax
        enableStableNorm enableStochasticRounding ensureFp32LossScaleTensor explicitPipelining
        explicitRecomputation exportPoplarComputationGraph exportPoplarVertexGraph groupHostSync
        instrumentWithHardwareCycleCounter opxAliasChecking opxModifyChecking
        rearrangeStreamsOnHost scheduleNonWeightUpdateGradientConsumersEarly
        stashAllTensorsInferencePipeline useHostCopyOps useLoopCandidateCreator
        _enableRngStateManagement""",
    ),
    **_each(
        True,
        """compileEngine delayVarUpdates enableFullyConnectedPass enableGroupedMatmuls
        enableMergeExchange enableOutlining enableOutliningCopyCostPruning
        enablePrefetchDatastreams enableSerializedMatmuls enableSupportedDataTypeCasting
        enableVariablesCaching rearrangeAnchorsOnHost separateCallOpPdfs strictOpVersions
        throwIfLog2ScaleTensorNotInRange""",
    ),
    **_each(
        {},
        """bufferingDepthMap convolutionOptions engineOptions gclOptions lstmOptions matmulOptions
        prefetchBufferingDepthMap reportOptions tensorLocationSettingsOverride""",
    ),
    **_each(
        "",
        """customCodeletCompileFlags partialsTypeMatMuls serializedPoprithmsAnnealGraphsDir
        serializedPoprithmsShiftGraphsDir""",
    ),
    **_each(
        TensorLocationSettings(),
        """accumulatorTensorLocationSettings activationTensorLocationSettings
        optimizerStateTensorLocationSettings weightTensorLocationSettings""",
    ),
    **_each([], "customCodelets virtualGraphSplitRatios"),
    **_each(0, "firstDotOp globalReplicaOffset numIOTiles"),
    **_each(1, "defaultBufferingDepth defaultPrefetchBufferingDepth globalReplicationFactor"),
    **_each(1_000_000, "looseThresholdAtPeak mergeVarUpdateMemThreshold"),
    **_each(10**9, "swapLimitScheduler timeLimitScheduler"),
    "accumulateOuterFragmentSettings": AccumulateOuterFragmentSettings(),
    "autodiffSettings": AutodiffSettings(),
    "batchSerializationSettings": BatchSerializationSettings(),
    "cachePath": "session_cache",
    "compilationProgressLogger": None,
    "compilationProgressTotal": 100,
    "executionPhaseSettings": ExecutionPhaseSettings(),
    "finalDotOp": 10_000,
    "hardwareInstrumentations": {enums.Instrumentation.Outer},
    "kahnTieBreaker": "greedy",
    "meanAccumulationAndReplicationReductionStrategy": enums.MeanReductionStrategy.Post,
    "mergeVarUpdate": enums.MergeVarUpdateType.Off,
    "outlineSequenceBreakCost": 10_000.0,
    "outlineThreshold": 1.0,
    "replicatedCollectivesSettings": ReplicatedCollectivesSettings(),
    "subgraphCopyingStrategy": enums.SubgraphCopyingStrategy.OnEnterAndExit,
    "transitiveClosureOptimizationThreshold": 100_000,
}


class SessionOptions:
    """Options are attributes. Those that are declared here have an effect."""

    def __init__(self) -> None:
        others = {**_WITHOUT_EFFECT, **_REFUSED}
        vars(self).update({name: copy.deepcopy(default) for name, default in others.items()})
        vars(self).update(
            accumulationAndReplicationReductionType=enums.ReductionType.Sum,
            accumulationFactor=1,
            autoRecomputation=enums.RecomputationType.NoRecompute,
            automaticLossScalingSettings=AutomaticLossScalingSettings(),
            constantWeights=True,
            disableOptimizerStateTensorStreams=False,
            dotChecks=set(),
            enableFloatingPointChecks=False,
            enableGradientAccumulation=False,
            enablePipelining=False,
            enableReplicatedGraphs=False,
            logDir="",
            replicatedGraphCount=1,
            syntheticDataMode=enums.SyntheticDataMode.Off,
            virtualGraphMode=enums.VirtualGraphMode.Off,
        )

    def __getattr__(self, name: str) -> Any:
        raise UnsupportedError(f"the session option '{name}'")

    def __setattr__(self, name: str, value: object) -> None:
        getattr(self, name)
        vars(self)[name] = value

    def _check_offered(self) -> None:
        for name in _REFUSED:
            if getattr(self, name):
                raise UnsupportedError(f"the session option '{name}'")

    def enableExplicitIR(self, enable: bool) -> None:
        self.useHostCopyOps = self.enableExplicitMainLoops = self.explicitRecomputation = enable

    def getAccumulationFactor(self) -> int:
        return int(self.accumulationFactor) if self.enableGradientAccumulation else 1

    def getGlobalReplicationFactor(self) -> int:
        return int(self.replicatedGraphCount) if self.enableReplicatedGraphs else 1


_NOT_IN_DEFAULT = {
    "LSTMOp",
    "Slice2SliceSubsample",
    "SplitGather",
    "TiedGather",
    "TiedGatherAccumulate",
}


class Patterns:
    """Remembers which of PopART's patterns are on. None changes a result, and sard has its own."""

    def __init__(
        self,
        level: PatternsLevel | Iterable[str] = PatternsLevel.Default,
        patterns: Iterable[str] | None = None,
    ) -> None:
        named = patterns if isinstance(level, PatternsLevel) else level
        self._level = level if named is None else PatternsLevel.NoPatterns
        vars(self).update(dict.fromkeys(named or (), True))

    def __getattr__(self, name: str) -> bool:
        if not name[:1].isupper():
            raise UnsupportedError(f"Patterns.{name}")
        is_default = self._level == PatternsLevel.Default and name not in _NOT_IN_DEFAULT
        return is_default or self._level == PatternsLevel.All

    def isPatternEnabled(self, name: str) -> bool:
        return bool(getattr(self, name))

    def enablePattern(self, name: str, enable: bool) -> "Patterns":
        setattr(self, name, enable)
        return self

    def enableRuntimeAsserts(self, enable: bool) -> "Patterns":
        return self
