"""Write the cffi module that declares the public headers: generate_binding.py COMPILER OUTPUT."""

import subprocess
import sys
import tempfile
from pathlib import Path

import cffi

INCLUDE = Path(__file__).resolve().parents[1] / "include"
STANDARD_HEADERS = ("stdbool.h", "stddef.h", "stdint.h")


def declarations(compiler: str) -> str:
    """The preprocessed headers, without the standard types, which cffi knows already."""
    with tempfile.TemporaryDirectory() as empty_headers:
        for name in STANDARD_HEADERS:
            Path(empty_headers, name).touch()
        flags = ["-E", "-P", "-nostdinc", "-DSARD_API=", "-DSARD_DECLARATIONS_ONLY"]
        paths = [f"-I{empty_headers}", f"-I{INCLUDE}", str(INCLUDE / "sard/sard.h")]
        return subprocess.check_output([compiler, *flags, *paths], text=True)


def main() -> None:
    compiler, output = sys.argv[1:]
    ffi = cffi.FFI()
    ffi.cdef(declarations(compiler))
    ffi.set_source("sard._ffi", None)
    ffi.emit_python_code(output)
    Path(output).touch()  # cffi leaves an unchanged file alone, and make would try again


if __name__ == "__main__":
    main()
