"""Print docs/python-reference.md: every name in `sard.__all__`, with its docstring."""

import ast
import inspect
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import sard

INTRODUCTION = """# Python reference

`make docs` writes this page from the package, which also has type hints.

- Wherever a model is taken, a path, `bytes`, an `onnx.ModelProto` or a `sard.Model` will do.
- Arrays go in as anything that NumPy or DLPack can view, and come out as NumPy's.
- Every failure is a `sard.Error`. Calls release the GIL, and Ctrl-C stops them.

The modules `sard.ort`, `sard.popart` and `sard.backend` follow the interfaces of
[ONNX Runtime](onnxruntime.md), [PopART](popart.md) and [ONNX's back ends](running.md).
"""
# The modules that each section lists. Any other goes into the last.
SECTIONS = {
    "Models": ["_model", "_summary", "_inspect", "_types"],
    "Running": ["_session", "_stream"],
    "Training": ["_trainer", "_history", "_replicas"],
    "Losses": ["_losses"],
    "Optimizers and schedules": ["_optimizers"],
    "Editing and rewriting": ["_edit", "_rewrite"],
    "Building": ["_builder", "_value", "opsets"],
    "Custom operators": ["_custom", "_facts"],
    "Debugging": ["_debug", "_profile"],
    "The library": [],
}
# Classes that users are given, and do not make.
RESULTS = {
    "Attributes", "CustomOperator", "Drawing", "Error", "Facts", "FunctionBuilder", "Graph",
    "History", "Model", "Replica", "RewrittenModel", "Size", "Summary", "Value",
}  # fmt: skip


def result_of(function: Any) -> str:
    """Its return type as the source spells it, which unlike Python's own text keeps aliases."""
    if not inspect.isfunction(function := getattr(function, "__func__", function)):
        return ""
    (definition,) = ast.parse(textwrap.dedent(inspect.getsource(function))).body
    assert isinstance(definition, ast.FunctionDef)
    spelled = ast.unparse(definition.returns) if definition.returns else "None"
    return "" if spelled == "None" else " -> " + re.sub(r"'|\b_\w+\.", "", spelled)


def call_of(name: str, function: Any) -> str:
    """With its parameters and their defaults, but not their types."""
    given = inspect.signature(function).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in given if not re.match("self$|_", p.name)]
    return f"{name}{inspect.Signature(bare)}".replace("=<factory>", "=...") + result_of(function)


def notes(item: Any) -> str:
    """Without the signature that a dataclass has in place of a docstring."""
    written = inspect.cleandoc(item.__doc__ or "")
    return "" if re.match(r"\w+\(", written) else written


def members(kind: type) -> Iterator[str]:
    """A row for each public one, but for those of a base class that has its own entry."""
    classes = [c for c in kind.__mro__ if c.__module__.startswith("sard")]
    listed = {name for c in classes[1:] if c.__name__ in sard.__all__ for name in dir(c)}
    for name in dict.fromkeys(name for c in classes for name in vars(c) if name not in listed):
        member = getattr(kind, name)
        getter = getattr(member, "fget", None) or getattr(member, "func", None)
        if not name.startswith("_") and (getter or inspect.isroutine(member)):
            call = name + result_of(getter) if getter else call_of(name, member)
            cells = [f"`{call}`", " ".join(notes(member).split())]
            yield "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def entry(name: str) -> Iterator[str]:
    item, is_class = getattr(sard, name), inspect.isclass(getattr(sard, name))
    yield f"### {name}\n"
    if item.__name__.rpartition(".")[2] != name:
        yield f"Another name for `{item.__name__}`.\n"
        return
    if inspect.isfunction(item) or (is_class and name not in RESULTS):
        yield f"`{call_of(f'sard.{name}', item)}`\n"
    if notes(item):
        yield notes(item) + "\n"
    if is_class and (rows := list(members(item))):
        yield "\n".join(["| member | notes |", "|---|---|", *rows, ""])


def section_of(name: str) -> str:
    item = getattr(sard, name)
    module = getattr(item, "__module__", item.__name__).removeprefix("sard.")
    return next((title for title in SECTIONS if module in SECTIONS[title]), list(SECTIONS)[-1])


def main() -> None:
    entries: dict[str, list[str]] = defaultdict(list)
    for name in sorted(sard.__all__, key=lambda name: (name.lower(), name)):
        entries[section_of(name)].extend(entry(name))
    lines = [line for title in SECTIONS for line in (f"## {title}\n", *entries[title])]
    print("\n".join([INTRODUCTION, *lines]).rstrip())


if __name__ == "__main__":
    main()
