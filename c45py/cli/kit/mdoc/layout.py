"""The macros that lay out a page: headings, paragraphs, displays, lists and references."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from c45py.cli.kit.mdoc.inline import HARD_SPACE, join, phrase, split_words, unescape

_MARGIN, _DISPLAY_INDENT, _TAG_GAP, _COLUMN_GAP = 5, 6, 2, 4
_LIST_KINDS = {"-tag": 8, "-bullet": 4, "-dash": 4, "-enum": 5, "-item": 0, "-column": 0}
"""How far each indents the text of an item, unless it has a ``-width``."""
_LIST_SETTINGS = {"-compact", "-offset", "-width"}
_REFERENCE_ORDER = "TBIJRNVUPQCDO"


def render(source: str, width: int = 78) -> str:
    lines = (re.sub(r'\s*(?<!\\)\\".*', "", line) for line in source.splitlines())
    return _Page(lines, width).text()


@dataclass
class _List:
    kind: str
    outer_margin: int
    margin: int
    indent: int
    compact: bool
    columns: list[int]
    items: int = 0


class _Page:
    def __init__(self, source: Iterator[str], width: int) -> None:
        self._source, self._width = source, width
        self._lines: list[str] = []
        self._paragraph: list[str] = []
        self._lead = ""
        """What stands in the margin of the paragraph's first line, such as an item's tag."""
        self._margin = 0
        self._lists: list[_List] = []
        self._command = self._section = ""
        self._follows_heading = False

    def text(self) -> str:
        for line in self._source:
            if not line.startswith("."):
                self._paragraph.append(unescape(line))
            elif words := split_words(line[1:]):
                self._obey(words[0], words[1:])
        self._end_paragraph()
        return "".join(line.replace(HARD_SPACE, " ").rstrip() + "\n" for line in self._lines)

    def _obey(self, macro: str, words: list[str]) -> None:
        match macro:
            case "Dd" | "Os":
                pass
            case "Dt":
                self._write(f"{words[0]}({words[1]})")
            case "Sh" | "Ss":
                self._heading(self._text(words), is_section=macro == "Sh")
            case "Pp":
                self._skip_line()
            case "Nd":
                self._paragraph.append("- " + unescape(" ".join(words)))
            case "Nm":
                self._name(words)
            case "Dl" | "D1":
                self._end_paragraph()
                self._write(" " * (self._margin + _DISPLAY_INDENT) + self._text(words))
            case "Bd":
                self._display(words)
            case "Bl":
                self._begin_list(words)
            case "It":
                self._item(self._lists[-1], words)
            case "El":
                self._end_paragraph()
                self._margin = self._lists.pop().outer_margin
            case "Rs":
                self._reference()
            case _:
                self._paragraph.append(phrase([macro, *words], self._command))

    def _heading(self, title: str, is_section: bool) -> None:
        self._skip_line()
        self._write(title if is_section else "   " + title)
        self._margin, self._follows_heading = _MARGIN, True
        if is_section:
            self._section = title

    def _name(self, words: list[str]) -> None:
        self._command = self._command or words[0]
        text = phrase(["Nm", *words], self._command)
        if self._section == "SYNOPSIS":
            # Each way to call the command starts a line, and the rest of it hangs after the name.
            self._end_paragraph()
            self._lead = " " * _MARGIN + join([text])
            self._margin = len(self._lead) + 1
        else:
            self._paragraph.append(text)

    def _display(self, words: list[str]) -> None:
        self._skip_line(unless="-compact" in words)
        margin = " " * (self._margin + _distance(words, "-offset"))
        for line in self._lines_until(".Ed"):
            text = self._text(split_words(line[1:])) if line.startswith(".") else unescape(line)
            self._write(margin + text.expandtabs())

    def _begin_list(self, words: list[str]) -> None:
        self._end_paragraph()
        kind = next(word for word in words if word in _LIST_KINDS)
        samples = takewhile(lambda word: word not in _LIST_SETTINGS, words[words.index(kind) + 1 :])
        self._lists.append(
            _List(
                kind,
                outer_margin=self._margin,
                margin=self._margin + _distance(words, "-offset"),
                indent=_distance(words, "-width") + _TAG_GAP if "-width" in words else _LIST_KINDS[kind],
                compact="-compact" in words,
                columns=[len(unescape(sample)) + _COLUMN_GAP for sample in samples],
            )
        )

    def _item(self, within: _List, words: list[str]) -> None:
        within.items += 1
        self._skip_line(unless=within.compact or (within.kind == "-column" and within.items > 1))
        self._lead = " " * within.margin
        if within.kind == "-column":
            self._row(within.columns, words)
            return
        marks = {"-bullet": "*", "-dash": "-", "-enum": f"{within.items}."}
        self._lead += marks.get(within.kind) or self._text(words)
        self._margin = within.margin + within.indent
        if within.kind == "-tag" and len(self._lead) + _TAG_GAP > self._margin:
            self._end_paragraph()

    def _row(self, columns: list[int], words: list[str]) -> None:
        """The last cell is an ordinary paragraph, with the other cells in its margin."""
        self._margin = len(self._lead)
        for width in columns:
            if "Ta" in words:
                end = words.index("Ta")
                self._margin += width
                self._lead += self._text(words[:end])
                if len(self._lead) >= self._margin:
                    self._end_paragraph()
                self._lead = self._lead.ljust(self._margin)
                words = words[end + 1 :]
        self._paragraph.append(phrase(words, self._command))

    def _reference(self) -> None:
        if self._section == "SEE ALSO":
            self._skip_line()
        fields = [(line[2], unescape(" ".join(split_words(line)[1:]))) for line in self._lines_until(".Re")]
        authors = [text for key, text in fields if key == "A"]
        if len(authors) > 1:
            authors[-1] = "and " + authors[-1]
        parts = [(", " if len(authors) > 2 else " ").join(authors)]
        is_in_a_larger_work = any(key in "BJ" for key, _ in fields)
        for wanted in _REFERENCE_ORDER:
            quote = '"' if wanted == "T" and is_in_a_larger_work else ""
            parts += [quote + text + quote for key, text in fields if key == wanted]
        self._paragraph.append(", ".join(filter(None, parts)) + ".")

    def _lines_until(self, closing: str) -> Iterator[str]:
        return takewhile(lambda line: line.rstrip() != closing, self._source)

    def _text(self, words: list[str]) -> str:
        return join([phrase(words, self._command)])

    def _skip_line(self, unless: bool = False) -> None:
        self._end_paragraph()
        if not (unless or self._follows_heading) and self._lines[-1]:
            self._write("")

    def _end_paragraph(self) -> None:
        lines = textwrap.wrap(
            join(self._paragraph),
            self._width,
            initial_indent=self._lead.ljust(self._margin),
            subsequent_indent=" " * self._margin,
            break_long_words=False,
            break_on_hyphens=False,
        )
        for line in lines or ([self._lead] if self._lead.strip() else []):
            self._write(line)
        self._paragraph, self._lead = [], ""

    def _write(self, line: str) -> None:
        self._lines.append(line)
        self._follows_heading = False


def _distance(words: list[str], flag: str) -> int:
    """The columns that ``-width`` or ``-offset`` asks for: by name, by number, or by a sample text."""
    value = words[words.index(flag) + 1] if flag in words else ""
    if value in ("Ds", "indent"):
        return _DISPLAY_INDENT
    return int(value[:-1]) if re.fullmatch(r"\d+n", value) else len(unescape(value))
