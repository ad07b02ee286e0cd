"""What a session needs to know of a graph: which initializers change, and whether stages fit."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from math import isqrt

from sard import Error
from sard.popart._annotations import PIPELINE_STAGE, RECOMPUTE, VIRTUAL_GRAPH
from sard.popart._enums import RecomputationType, RecomputeType, VirtualGraphMode
from sard.popart._graph import GRAPHCORE, Graph, Node
from sard.popart._info import DType, is_float
from sard.popart._options import SessionOptions

_STATISTICS = slice(3, 5)  # of BatchNormalization's inputs; outputs 1 and 2 are their next values
# How many of the first inputs get a gradient, where some that may be floats get none.
_DIFFERENTIABLE_INPUTS = {
    **dict.fromkeys(["CopyVarUpdate", "Detach", "EyeLike", "NormalizeImage", "OneHot"], 0),
    **dict.fromkeys(["RandomNormalLike", "RandomUniformLike", "Range"], 0),
    **dict.fromkeys(["Clip", "Dropout", "Pad", "Resize", "RoiAlign", "Upsample"], 1),
    "BatchNormalization": 3,
}
_WITH_EFFECTS = {"Abort", "CopyVarUpdate", "PrintTensor"}
_RANDOM = {"Multinomial", "RandomNormal", "RandomNormalLike", "RandomUniform", "RandomUniformLike"}
_DROPOUTS = {"Dropout", "ShapedDropout"}


def needed_ids(graph: Graph, wanted: Iterable[str]) -> set[str]:
    """All that a run reads or computes, with the nodes that run for their effect."""
    roots = set(wanted)
    for node in graph.nodes:
        inner = [each for body in node.subgraphs() for each in body.all_nodes()]
        if any(each.op_type in _WITH_EFFECTS for each in (node, *inner)):
            roots.update(node.reads())
    return graph.ancestors(roots)


def is_random(graph: Graph, *, is_training: bool) -> bool:
    kinds = _RANDOM | _DROPOUTS if is_training else _RANDOM
    return any(node.op_type in kinds for node in graph.all_nodes())


def has_collectives(graph: Graph) -> bool:
    nodes = graph.all_nodes()
    return any(node.domain == GRAPHCORE and node.op_type.startswith("Replicated") for node in nodes)


def carried_initializers(graph: Graph, *, is_training: bool) -> dict[str, str]:
    """Those that nodes overwrite, each with the id of its next value."""
    carried = {}
    for node in graph.nodes:
        if node.op_type == "CopyVarUpdate" and node.domain == GRAPHCORE:
            if node.inputs[0] not in graph.initializers:
                raise Error(f"CopyVarUpdate writes to '{node.inputs[0]}', which is no initializer")
            carried[node.inputs[0]] = node.outputs[0]
        elif node.op_type == "BatchNormalization" and is_training:
            pairs = zip(node.inputs[_STATISTICS], node.outputs[1:], strict=False)
            carried.update({old: new for old, new in pairs if old in graph.initializers and new})
    return carried


def trained_initializers(
    graph: Graph, loss: str, type_of: Callable[[str], DType | None]
) -> list[str]:
    """Those that a gradient reaches from the loss."""

    def differentiable_reads(node: Node) -> list[str]:
        if node.op_type == "Cast" and node.inputs[0] in graph.initializers:
            return node.inputs
        count = _DIFFERENTIABLE_INPUTS.get(node.op_type)
        return [id for id in node.reads()[:count] if id in defined and is_float(type_of(id))]

    defined = graph.ids()
    reached = graph.ancestors([loss], differentiable_reads)
    trained = [id for id in graph.initializers if id in reached]
    if whole := [id for id in trained if not is_float(type_of(id))]:
        raise Error(f"{whole} would be trained, but are not floats: make constants of them")
    return trained


def _placed_nodes(graph: Graph) -> list[Node]:
    """Those that depend on data. Others may be folded away, and so be on no device."""
    varying, placed = graph.inputs.keys() - graph.initializers.keys(), []
    for node in graph.nodes:
        if node.op_type != "Shape" and not varying.isdisjoint(node.reads()):
            varying.update(node.outputs)
            placed.append(node)
    return placed


def _stage(node: Node) -> int:
    return int(node.attributes.get(PIPELINE_STAGE, node.attributes.get(VIRTUAL_GRAPH, 0)))


def check_placement(graph: Graph, options: SessionOptions, depth: int) -> None:
    """PopART's rules for virtual graphs and stages, though here they run one after another."""
    if options.enablePipelining and options.virtualGraphMode == VirtualGraphMode.Off:
        raise Error("pipelining needs two or more virtual graphs, but virtualGraphMode is Off")
    if options.virtualGraphMode != VirtualGraphMode.Manual:
        return
    nodes = _placed_nodes(graph)
    unplaced = [node for node in nodes if VIRTUAL_GRAPH not in node.attributes]
    if 0 < len(unplaced) < len(nodes):
        raise Error(f"some nodes have a virtual graph, but that of {unplaced[0].outputs} has none")
    if not options.enablePipelining:
        return
    devices = defaultdict(set)
    has_stages = any(PIPELINE_STAGE in node.attributes for node in nodes)
    for node in nodes:
        if not has_stages or PIPELINE_STAGE in node.attributes:
            devices[_stage(node)].add(node.attributes.get(VIRTUAL_GRAPH))
    if len({node.attributes.get(VIRTUAL_GRAPH) for node in nodes}) < 2:
        raise Error("pipelining needs two or more virtual graphs")
    if max(devices) - min(devices) >= len(devices):
        raise Error(f"the pipeline's stages, {sorted(devices)}, have a gap")
    if split := [stage for stage in devices if len(devices[stage]) > 1]:
        raise Error(f"the pipeline's stage {split[0]} is on more than one virtual graph")
    if depth < len(devices):
        raise Error(f"{len(devices)} stages need at least as many micro-batches, not {depth}")


def _to_recompute(nodes: list[Node], mode: RecomputationType) -> list[Node]:
    if mode == RecomputationType.NormOnly:
        return [node for node in nodes if node.op_type.endswith("Normalization")]
    if mode == RecomputationType.Standard:
        period = max(isqrt(len(nodes)), 1)
        return [node for count, node in enumerate(nodes, 1) if count % period]
    if mode == RecomputationType.Pipeline:
        stages = {id: _stage(node) for node in nodes for id in node.outputs}
        passed = {id for n in nodes for id in n.reads() if stages.get(id, _stage(n)) != _stage(n)}
        return [node for node in nodes if passed.isdisjoint(node.outputs)]
    kept = [
        i for i, n in enumerate(nodes) if n.attributes.get(RECOMPUTE) == RecomputeType.Checkpoint
    ]
    return nodes[: max(kept, default=len(nodes))]


def mark_recomputation(graph: Graph, mode: RecomputationType) -> None:
    """Turn an automatic mode into the annotations that it stands for."""
    if mode == RecomputationType.NoRecompute:
        return
    if any(node.attributes.get(RECOMPUTE) == RecomputeType.Recompute for node in graph.nodes):
        raise Error("autoRecomputation cannot be mixed with Recompute annotations")
    for node in _to_recompute(_placed_nodes(graph), mode):
        if node.attributes.get(RECOMPUTE) != RecomputeType.Checkpoint:
            node.attributes[RECOMPUTE] = int(RecomputeType.Recompute)
