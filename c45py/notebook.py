"""How results display in a notebook."""

from __future__ import annotations

from typing import Any


class DisplayedAsText:
    """A notebook or IPython shows ``str`` of it, which is the text that a command prints."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        import html  # Only notebooks need it, and each import slows the start of a command.

        # Notebooks typeset whatever lies between two dollar signs, unless it is in a <pre>.
        return f'<pre style="white-space: pre; overflow-x: auto">{html.escape(_trimmed(str(self)))}</pre>'

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(_trimmed(str(self)))


def _trimmed(text: str) -> str:
    return text.strip("\n")
