"""The registry of operators, as tools/list_operators.c prints it."""

import functools
import subprocess

from program import PROGRAM


@functools.cache
def page():
    lister = PROGRAM.parent / "tools/list_operators"
    return subprocess.run([lister], capture_output=True, text=True, check=True).stdout


@functools.cache
def gradient_kinds():
    """For each operator that sard has, with its domain in front unless that is ONNX's own."""
    kinds = {}
    for section in page().split("\n## ")[1:]:
        domain, _, _, _, *rows = section.splitlines()
        for name, _, runs_as, gradient in (row[2:-2].split(" | ") for row in rows):
            if runs_as != "missing":
                kinds[name if domain == "ai.onnx" else f"{domain}.{name}"] = gradient
    return kinds
