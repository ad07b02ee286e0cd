"""Model files that are slow to make, kept in $SARD_MODELS, or else in build/models."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterable
from importlib.metadata import version
from pathlib import Path

ROOT = Path(os.environ.get("SARD_MODELS") or Path(__file__).resolve().parents[1] / "build/models")
LIBRARIES = ("torch", "torchvision", "timm", "transformers", "onnxscript")


def cached(name: str, sources: Iterable[str | Path], write: Callable[[Path], object]) -> Path:
    """The file "folder/file", which is written anew if a source file or a library has changed.

    Its folder appears whole, since an export may have weights beside it.
    """
    recipe = "".join([*(Path(file).read_text() for file in sources), *map(version, LIBRARIES)])
    path = ROOT / hashlib.sha256(recipe.encode()).hexdigest()[:12] / name
    if not path.exists():
        path.parents[1].mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parents[1]) as partial:
            write(Path(partial, path.name))
            if not path.exists():  # another process may have been quicker
                Path(partial).rename(path.parent)
    return path
