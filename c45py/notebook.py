"""How results display in a notebook."""

from __future__ import annotations

from typing import Any, ClassVar


class DisplayedAsText:
    """A notebook or IPython shows it as the text that a command prints."""

    __slots__ = ()
    _worded_by: ClassVar[str] = "builtins:str"
    """The ``module:function`` that gives that text. Reports come in a later layer than what they word."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        # IPython would prefer a class's own `__repr__` to a method that the class only inherits.
        cls._repr_pretty_ = DisplayedAsText._repr_pretty_  # type: ignore[method-assign]

    def _repr_html_(self) -> str:
        import html  # Only notebooks need it, and each import slows the start of a command.

        # Notebooks typeset whatever lies between two dollar signs, unless it is in a <pre>.
        return f'<pre style="white-space: pre; overflow-x: auto">{html.escape(self._displayed_text())}</pre>'

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(self._displayed_text())

    def _displayed_text(self) -> str:
        import pkgutil

        text: str = pkgutil.resolve_name(self._worded_by)(self)
        return text.strip("\n")
