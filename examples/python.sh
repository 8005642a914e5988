#!/bin/sh
# Runs a Python example, after installing the requirements.txt beside it in .cache/python.
# Usage: examples/python.sh SCRIPT [ARGUMENTS]
set -eu
prefix=$(dirname "$0")/../.cache/python

[ -x "$prefix/bin/pip" ] || python3 -m venv "$prefix"
"$prefix/bin/pip" install --quiet --disable-pip-version-check -r "$(dirname "$1")/requirements.txt" >&2
exec "$prefix/bin/python" "$@"
