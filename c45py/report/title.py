"""The first lines that each of Release 8's programs prints."""

from __future__ import annotations

import time


def title_text(program: str) -> str:
    title = f"C4.5 [release 8] {program}"
    return f"\n{title}\t{time.ctime()}\n{'-' * len(title)}\n"
