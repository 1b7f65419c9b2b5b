"""The first lines that each of Release 8's programs prints."""

from __future__ import annotations

import time
from collections.abc import Sequence

from c45py.data.table import Table
from c45py.formats import ModelKind

_GENERATORS = {"tree": "decision tree generator", "rules": "rule generator"}


def title_text(program: str) -> str:
    title = f"C4.5 [release 8] {program}"
    return f"\n{title}\t{time.ctime()}\n{'-' * len(title)}\n"


def heading_text(kind: ModelKind, option_lines: Sequence[str], cases: Table, origin: str) -> str:
    """How the report of the program that makes this kind of model starts. `origin` names the cases' file."""
    text = title_text(_GENERATORS[kind])
    if option_lines:
        text += "\n    Options:\n" + "".join(f"\t{line}\n" for line in option_lines)
    return text + f"\nRead {len(cases)} cases ({len(cases.schema.attributes)} attributes) from {origin}\n"
