#!/usr/bin/env bash
# Runs Python on a copy of the project built with AddressSanitizer and UBSan. Needs GCC, Linux and Cython.
#   tests/sanitized.sh -m pytest tests/engine
#   tests/sanitized.sh tests/fuzz/run.py tree --seconds 600
set -euo pipefail
cd "$(dirname "$0")/.."
copy=build/sanitized
mkdir -p "$copy"
git ls-files -z --cached --others --exclude-standard | xargs -0 cp --parents --update --target-directory "$copy"
cd "$copy"
C45PY_SANITIZE=1 python setup.py -q build_ext --inplace
# Python is not built with the sanitizer, so its runtime is loaded first, and Python's own leaks are let be.
export LD_PRELOAD="$(gcc -print-file-name=libasan.so) $(gcc -print-file-name=libstdc++.so)"
export ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 PYTHONMALLOC=malloc PYTHONPATH="$PWD"
exec python "$@"
