"""Puts a page together from its parts. `tree_page.py` and `rules/page.py` supply them."""

from __future__ import annotations

import json
from collections.abc import Sequence
from html import escape
from string import Template
from typing import Any, Literal, NamedTuple

from c45py.data.schema import Schema
from c45py.export.page.figures import Measurement
from c45py.export.page.markup import asset
from c45py.export.page.statistics import statistics_html
from c45py.export.page.summary import basis_html, costs_html, measurement_tiles, title_text
from c45py.version import VERSION

_STYLE_SHEETS = ("page.css", "outline.css", "model.css", "tables.css", "print.css")
_SHARED_SCRIPTS = ("common.js", "segments.js", "form.js")


class Page(NamedTuple):
    """The parts that differ between a tree's page and a rule set's. Texts are HTML."""

    schema: Schema
    opening: str
    """The first line, by which the file is recognized."""
    noun: str
    introduction: str
    measurements: Sequence[Measurement]
    """The first gives the headline figures."""
    rated: int | None
    size_tile: str
    model_section: str
    """The tree or the rules, with the form."""
    segments: str
    importance: str
    scripts: Sequence[str]
    """The names of the files that classify a case and work the model's section."""
    model_data: dict[str, Any]
    """What those scripts know as `model`."""
    sheet: Literal["landscape", "portrait", "flowing"] = "flowing"
    """How it prints. The first two put the summary and the drawing on one sheet."""


def page_html(page: Page) -> str:
    headline = page.measurements[0] if page.measurements else None
    tiles = measurement_tiles(headline, page.rated) if headline else []
    statistics = "".join(map(statistics_html, page.measurements))
    body = Template(asset("page.html")).substitute(
        title=escape(title_text(page.schema)),
        styles=f"<style>\n{''.join(map(asset, _STYLE_SHEETS))}</style>",
        sheet=page.sheet,
        noun=page.noun,
        introduction=f"{page.introduction} {costs_html(page.schema)}",
        tiles="".join([*tiles, page.size_tile]),
        basis=basis_html(headline),
        model=page.model_section,
        segments=page.segments,
        statistics=statistics or '<p class="note">These need cases, and none were at hand.</p>',
        importance=page.importance,
        version=VERSION,
        scripts=_scripts_html(page),
    )
    return page.opening + body.removeprefix("<!doctype html>\n")


def _scripts_html(page: Page) -> str:
    # With no "<" in it, no name can end the element.
    data = json.dumps(page.model_data, separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")
    scripts = [f"<script>\n{asset(name)}</script>\n" for name in (*_SHARED_SCRIPTS, *page.scripts)]
    return f'<script type="application/json" id="model-data">{data}</script>\n{"".join(scripts)}'
