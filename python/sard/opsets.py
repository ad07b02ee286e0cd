"""The typed operators of each opset: Opset6 and on, and MlOpset1 and on.

`Opset13(b)` is `b.onnx` for a builder at opset 13, in a form that type checkers can follow. Each
class is loaded when it is first used.
"""

from typing import TYPE_CHECKING

from sard._operators import load_class
from sard.generated import MODULES

if TYPE_CHECKING:
    from sard.generated import *  # noqa: F403
else:

    def __getattr__(name: str) -> type:
        if name not in MODULES:
            raise AttributeError(f"module 'sard.opsets' has no attribute {name!r}")
        return load_class(name)

    def __dir__() -> list[str]:
        return list(MODULES)
