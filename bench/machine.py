"""Names the processor and the frameworks, and holds them to an instruction set."""

import os
import platform
import re
import sys
from importlib.metadata import version
from pathlib import Path

from turns import THREADS

import sard

PEERS = ("torch", "onnxruntime", "openvino")
AVX2_ENVIRONMENT = {
    "SARD_ISA": "avx2",
    "ATEN_CPU_CAPABILITY": "avx2",  # PyTorch's own kernels, and those that it compiles
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",  # its products
    "ONEDNN_MAX_CPU_ISA": "AVX2",  # its convolutions, and most of OpenVINO
}
AVX2_NOTE = (
    "sard, the FMA peak and PyTorch are held to AVX2. The others use AVX-512 if it is there:\n"
    "ONNX Runtime cannot be held, and OpenVINO only in part (its convolutions, but not its\n"
    "fully connected layers from MLAS, its norms or its reductions)."
)


def hold_to_avx2() -> None:
    """For this process, which must not have computed yet, and for those that it starts."""
    os.environ.update(AVX2_ENVIRONMENT)
    if sard.instruction_set() != "avx2":
        sys.exit("sard cannot use AVX2 here")


def has_bfloat16() -> bool:
    return sard.instruction_set() == "avx512" and "avx512_bf16" in Path("/proc/cpuinfo").read_text()


def describe() -> str:
    match = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = match[1] if match else platform.machine()
    peers = ", ".join(f"{name} {version(name)}" for name in PEERS)
    setting = f"{processor}, {sard.instruction_set()}, {THREADS} threads"
    return f"{setting}\nsard {sard.__version__}, {peers}"
