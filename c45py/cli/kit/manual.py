"""``--man``: the man pages, for users whose `man` cannot find them, or who have none."""

from __future__ import annotations

import pydoc
from collections.abc import Sequence
from pathlib import Path

import c45py
from c45py.cli.kit.mdoc.layout import render
from c45py.cli.kit.process import output_is_terminal, write_output
from c45py.errors import OptionError


def show_pages(names: Sequence[str]) -> None:
    text = "\n".join(render(_find(name).read_text(encoding="utf-8")) for name in names)
    if output_is_terminal():
        pydoc.pager(text)
    else:
        write_output(text)


def _find(name: str) -> Path:
    package = Path(c45py.__file__).parent
    # A wheel has the pages inside the package. A clone has them beside it.
    folder = package / "man" if (package / "man").is_dir() else package.parent / "man"
    pages = {page.stem: page for page in folder.glob("*.[1-9]")}
    page = pages.get(name.replace("c4.5", "c45"))
    if page is None:
        raise OptionError(
            f"there is no page {name!r}", f"After --man, name one of {', '.join(sorted(pages))}."
        )
    return page
