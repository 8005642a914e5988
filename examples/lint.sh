#!/bin/sh
# Checks the format, lint and types of all Python in examples/ and bench/. It needs neither torch nor Spark.
set -eu
cd "$(dirname "$0")/.."
tools=.cache/python-lint

[ -x $tools/bin/pip ] || python3 -m venv $tools
$tools/bin/pip install --quiet --disable-pip-version-check mypy==2.5.0 ruff==0.17.8

find examples bench -name node_modules -prune -o -name .venv -prune -o -name '*.py' -print | while read -r file; do
  echo "$file"
  $tools/bin/ruff format --isolated --no-cache --line-length 110 --diff --quiet "$file"
  $tools/bin/ruff check --isolated --no-cache --line-length 110 --target-version py315 --extend-select B,E,I,UP --quiet "$file"
  $tools/bin/mypy --strict --ignore-missing-imports --cache-dir $tools/cache --no-error-summary "$file"
done
