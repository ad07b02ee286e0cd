"""ONNX's operators and their attributes, read from the signatures of sard's typed calls."""

import inspect
from dataclasses import dataclass
from functools import cache

from sard import opsets

ML = "ai.onnx.ml"


@dataclass(frozen=True)
class Schema:
    op_type: str
    has_inputs: bool
    outputs_vary: bool
    attributes: dict[str, inspect.Parameter]


@cache
def schemas(domain: str, version: int) -> dict[str, Schema]:
    """By operator. As in PopART, one that ONNX has deprecated stays."""
    operators = getattr(opsets, f"{'Ml' if domain else ''}Opset{version}", object)
    found = {}
    for base in reversed(operators.__mro__):
        for name, member in vars(base).items():
            if name[0].isupper() and inspect.isfunction(member):
                parameters = list(inspect.signature(member).parameters.values())[1:]
                named = {p.name: p for p in parameters if p.kind == p.KEYWORD_ONLY}
                has_inputs = len(named) < len(parameters)
                found[name] = Schema(name, has_inputs, bool(named.pop("outputs", None)), named)
    return found
