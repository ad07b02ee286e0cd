"""One framework doing one task on one model, in a process of its own; turns.py drives it.

Usage: worker.py FRAMEWORK TASK FILE THREADS FOLDER [MODULE...]. It reads feeds.npz from the folder,
leaves its first results there in results.npy, and prints a line of JSON. Then for each line of
input, a number of seconds, it works for that long and prints its timings.
"""

import importlib
import json
import sys
import time
from pathlib import Path

import numpy as np
from frameworks import Call, import_framework, prepare

FIRST_CALLS = 3  # they warm up, and their results are compared between frameworks


def memory_mib(field: str) -> float:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(f"{field}:")) / 1024


def time_calls(call: Call, seconds: float) -> list[float]:
    timings: list[float] = []
    end = time.perf_counter() + seconds
    while (start := time.perf_counter()) < end:
        call()
        timings.append(time.perf_counter() - start)
    return timings


def reply(**fields: object) -> None:
    print(json.dumps(fields), flush=True)


def main() -> None:
    framework, task, file, threads, folder, *modules = sys.argv[1:]
    import_framework(framework)
    for module in modules:
        importlib.import_module(module)
    after_import = memory_mib("VmRSS")
    feeds = dict(np.load(Path(folder, "feeds.npz")))

    start = time.perf_counter()
    call = prepare(framework, task, file, feeds, int(threads))
    first = call()
    seconds_to_first = time.perf_counter() - start
    results = [np.array(first), *(np.array(call()) for _ in range(FIRST_CALLS - 1))]
    np.save(Path(folder, "results.npy"), results)
    reply(seconds_to_first=seconds_to_first)

    for line in sys.stdin:
        timings = time_calls(call, float(line))
        peak = memory_mib("VmHWM")
        reply(timings=timings, peak=peak, growth=peak - after_import)


if __name__ == "__main__":
    main()
