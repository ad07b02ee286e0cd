"""Write everything that sard derives from ONNX's operator schemas.

The output is committed, so that building sard needs no Python. `--check` fails if it is stale.
"""

import argparse
import sys
from pathlib import Path

from operator_generator import c_calls, python_calls, table

ROOT = Path(__file__).resolve().parents[1]


def is_current(path: Path, text: str | None) -> bool:
    return path.is_file() and path.read_text(encoding="utf-8") == text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare instead of writing")
    only_check = parser.parse_args().check
    files = table.files() | c_calls.files() | python_calls.files()
    wanted = {ROOT / name: text for name, text in files.items()}
    folders = {path.parent for path in wanted if path.parent.name == "generated"}
    present = {path for folder in folders for path in folder.glob("*") if path.is_file()}
    stale = sorted(path for path in {*wanted, *present} if not is_current(path, wanted.get(path)))
    if only_check and stale:
        names = ", ".join(str(path.relative_to(ROOT)) for path in stale)
        sys.exit(f"stale: {names}; run tools/generate_operators.py")
    for path in stale:
        if path in wanted:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(wanted[path], encoding="utf-8")
        else:
            path.unlink()


if __name__ == "__main__":
    main()
