"""The models of ONNX's backend tests."""

import functools
import warnings
from pathlib import Path

from onnx.backend.test.case import node

import onnx


@functools.cache
def node_cases():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the cases overflow on purpose
        return node.collect_testcases()


def shipped_files():
    return sorted((Path(onnx.__file__).parent / "backend/test/data").rglob("*.onnx"))


def all_models():
    """Pairs of a name and a ModelProto."""
    yield from ((case.name, case.model) for case in node_cases())
    yield from ((str(path), onnx.load(path)) for path in shipped_files())
