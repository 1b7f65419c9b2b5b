"""``--man``: the man pages, for users whose `man` cannot find them, or who have none."""

from __future__ import annotations

import pydoc
from collections.abc import Sequence
from pathlib import Path

from c45py.cli.kit.process import output_is_terminal, write_output
from c45py.errors import OptionError

PAGES = Path(__file__).with_name("pages")
"""Each page of man/ as plain text. tools/render-manual writes them."""


def show_pages(names: Sequence[str]) -> None:
    """Print these pages, through the user's pager on a terminal."""
    text = "\n".join(_find(name).read_text(encoding="utf-8") for name in names)
    if output_is_terminal():
        pydoc.pager(text)
    else:
        write_output(text)


def _find(name: str) -> Path:
    pages = {page.stem: page for page in PAGES.glob("*.txt")}
    page = pages.get(name.replace("c4.5", "c45"))
    if page is None:
        raise OptionError(
            f"there is no page {name!r}", f"After --man, name one of {', '.join(sorted(pages))}."
        )
    return page
