"""Reaches the catalog of real model files that `make test-models` keeps."""

import importlib
import sys
from functools import cache
from pathlib import Path
from typing import Any


@cache
def catalog() -> Any:
    sys.path.append(str(Path(__file__).resolve().parents[1] / "tests/models"))
    return importlib.import_module("catalog")
