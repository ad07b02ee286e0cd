#!/bin/sh
# lint.sh format          rewrites the sources in the project's style
# lint.sh check FOLDER    runs every static check; FOLDER holds compile_commands.json
set -eu
bin=$(cd "$VENV/bin" && pwd)
cd "$(dirname "$0")/.."

c_files() {
    find bench cli examples include src tests tools -name "$1" -not -path '*/generated/*'
}

# What needs CUDA's headers cannot be analysed where those are missing.
without_unbuilt_cuda() {
    if grep -q src/cuda/entry.c "$1/compile_commands.json"; then
        cat
    else
        grep -Ev '^(src/cuda/[^/]*$|tests/gpu/|bench/gpu/)'
    fi
}

if [ "$1" = format ]; then
    c_files '*.[ch]' | xargs clang-format -i
    "$bin/ruff" check --quiet --fix-only
    "$bin/ruff" format --quiet
    exit
fi

c_files '*.[ch]' | xargs clang-format --dry-run --Werror
"$bin/ruff" check --quiet
"$bin/ruff" format --quiet --diff
"$bin/python" tools/check_layers.py
"$bin/python" tools/generate_operators.py --check
"$bin/mypy"
# A file that two targets compile is checked once. The second time, clang-tidy 14 misses va_start.
# It also refuses the options that only GCC has.
mkdir -p "$2/tidy"
"$bin/python" -c 'import json, sys
json.dump(list({c["file"]: c for c in reversed(json.load(sys.stdin))}.values()), sys.stdout)' \
    <"$2/compile_commands.json" |
    sed 's/ -fno-split-loops -fno-version-loops-for-strides//g' >"$2/tidy/compile_commands.json"
# Without carets, clang does not print a count of the warnings that it hid in system headers.
c_files '*.c' | without_unbuilt_cuda "$2" | xargs -P "$(nproc)" -n 1 \
    clang-tidy --quiet -p "$2/tidy" --extra-arg=-fno-caret-diagnostics
