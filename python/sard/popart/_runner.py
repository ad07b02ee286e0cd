"""Runs one micro-batch on every replica: from data and weights to values and gradients."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from sard import SGD, Session, Trainer
from sard._arrays import Array
from sard.popart._analysis import is_random
from sard.popart._graph import GRAPHCORE, Model, Node, Source
from sard.popart._replay import Replay
from sard.popart._reserved import GRADIENT, LOSS_SCALING, split_prefix

_SCALED_LOSS = LOSS_SCALING + "loss"
_SEEDS = 2**64


def _stateless(node: Node) -> Node:
    """The session stores what a CopyVarUpdate gives, since it holds the weights."""
    if (node.domain, node.op_type) != (GRAPHCORE, "CopyVarUpdate"):
        return node
    return Node("Identity", "", node.inputs[1:], node.outputs)


class Runner:
    """Weights that can change are fed like data, so one runner serves all replicas.

    Gradients and seeded random numbers take a sard.Trainer. Its only parameter is the loss scale,
    which a rate of 0 leaves alone.
    """

    def __init__(
        self,
        model: Model,
        sources: Mapping[str, Source],
        wanted: Sequence[str],
        loss: str | None,
        *,
        check_finite: bool,
    ) -> None:
        graph = replace(model.graph, nodes=[_stateless(node) for node in model.graph.nodes])
        replay = Replay.of(replace(model, graph=graph), sources, widens=True)
        b, self._is_training, self._check_finite = replay.builder, loss is not None, check_finite
        self._names = {}
        for id in wanted:
            prefix, subject = split_prefix(id) if id.startswith(GRADIENT) else ("", id)
            self._names[id] = prefix + replay.find(subject).name
        self.is_random = is_random(graph, is_training=self._is_training)
        if self._is_training or self.is_random:
            total = b.constant(0.0) if loss is None else replay.find(loss)
            scale = b.parameter(LOSS_SCALING, np.ones((), total.dtype))
            b.output(b.op("ReduceSum", [total * scale], keepdims=0), _SCALED_LOSS)
        else:
            for name in self._names.values():
                b.output(name)
        self._model = b.model()
        self._engine: Session | Trainer | None = None
        self._seed, self._scale = 0, 1.0

    def prepare(self) -> Session | Trainer:
        if self._engine is None and not (self._is_training or self.is_random):
            self._engine = Session(self._model, check_finite=self._check_finite)
        elif self._engine is None:
            self._scale = 1.0
            self._engine = Trainer(
                self._model,
                _SCALED_LOSS,
                SGD(lr=0),
                train=LOSS_SCALING,
                seed=self._seed,
                dropout=self._is_training if self.is_random else None,
                check_finite=self._check_finite,
            )
        return self._engine

    def set_seed(self, seed: int) -> None:
        self._seed = seed % _SEEDS
        self._engine = None if self.is_random else self._engine

    def resumable_seed(self) -> int:
        """A seed that gives the numbers from here on, since a new stream starts with it."""
        if isinstance(self._engine, Trainer) and self._engine.steps:
            self.set_seed(
                int(np.random.default_rng([self._seed, self._engine.steps]).integers(2**63))
            )
        return self._seed

    def run(self, feeds: Sequence[Mapping[str, Array]], scale: float) -> list[dict[str, Array]]:
        """For each replica's feeds, the wanted tensors."""
        engine, names = self.prepare(), list(dict.fromkeys(self._names.values()))
        if isinstance(engine, Session):
            results = [engine.run(each, names) for each in feeds]
        else:
            if scale != self._scale:
                engine.set_weights({LOSS_SCALING: scale})
                self._scale = scale
            results = [engine.step(each, names)[1] for each in feeds]
        return [{id: result[name] for id, name in self._names.items()} for result in results]
