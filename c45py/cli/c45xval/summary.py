"""Sums up the folds' reports, as Release 8's script does: from the lines that they mark with ``<<``."""

from __future__ import annotations

import re
from collections.abc import Iterable

import numpy as np

# A tree's row of figures, or a rule list's. Users' names may hold "<<" too, so the mark is not enough.
_MARKED_LINE = re.compile(rb"(?m)^(?:Tested \d+, errors |[ \d]*\t)[ \d.()%]+%\)   <<\n")
_NUMBER = re.compile(rb"\d+(?:\.\d+)?")


def summary(reports: Iterable[bytes]) -> bytes:
    """Each fold's line for its training cases and for its test cases, then the means of each kind."""
    lines = [line for report in reports for line in _MARKED_LINE.findall(report)]
    training, test = (_with_means(lines[-1], lines[start::2]) for start in (0, 1))
    return b"".join([*lines, b"\ntrain:\t", training, b"test:\t", test])


def _with_means(template: bytes, lines: list[bytes]) -> bytes:
    sums = np.zeros(len(_NUMBER.findall(template)), np.float32)
    for line in lines:
        sums += np.array([float(number) for number in _NUMBER.findall(line)], np.float32)
    means = (total / len(lines) for total in sums.tolist())
    return _NUMBER.sub(lambda _: b"%.1f" % next(means), template)
