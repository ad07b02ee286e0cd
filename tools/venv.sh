#!/bin/sh
# venv.sh GROUP...: installs tools/requirements/GROUP.txt into the virtual environment $VENV.
# pip needs no network once the pins are met.
set -eu
tools=$(dirname "$0")

if [ ! -x "$VENV/bin/pip" ]; then
    "$tools/require.sh" python3-venv
    echo "Creating $VENV and installing Python packages there" >&2
    python3 -m venv "$VENV"
fi
for group; do
    "$VENV/bin/python" -m pip install --quiet --disable-pip-version-check \
        --requirement "$tools/requirements/$group.txt"
done
