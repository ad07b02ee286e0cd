"""A session's forward graph, as drawings and as JSON."""

import json
import os
from collections.abc import Mapping
from pathlib import Path

from sard import Value
from sard.popart._enums import DotCheck
from sard.popart._external import write_whole
from sard.popart._file import inline_model
from sard.popart._graph import Graph, Model
from sard.popart._options import SessionOptions


def write_drawings(model: Model, options: SessionOptions) -> None:
    checks = {check.name if isinstance(check, DotCheck) else check for check in options.dotChecks}
    checks.update(os.environ.get("POPART_DOT_CHECKS", "").split(":"))
    for check in DotCheck.__members__ if "ALL" in checks else checks - {""}:
        write_whole(Path(options.logDir, f"{check}_r.dot"), inline_model(model).to_dot().encode())


def as_json(graph: Graph, values: Mapping[str, Value]) -> str:
    def described(ids: list[str]) -> list[dict[str, object]]:
        return [
            {"index": index, "name": id, "shape": str(list(values[id].shape or ()))}
            for index, id in enumerate(ids)
            if id
        ]

    nodes = [
        {"type": node.op_type, "domain": node.domain, "name": node.name}
        | {"inputs": described(node.inputs), "outputs": described(node.outputs)}
        for node in graph.nodes
    ]
    return json.dumps({"maingraph": nodes})
