"""What the manual names must exist, and what is public must be in the manual."""

import re
from dataclasses import fields, is_dataclass

import pytest
from support.commands import PROJECT

import c45py
from c45py.cli.c45.options import COMMAND
from c45py.learn.options import Options
from c45py.rules.options import RuleOptions

PAGES = ["README.md", *(f"docs/{path.name}" for path in sorted((PROJECT / "docs").glob("*.md")))]


def text_of(page):
    return (PROJECT / page).read_text(encoding="utf-8")


def members(kind):
    return [*vars(kind), *(field.name for field in (fields(kind) if is_dataclass(kind) else ()))]


def test_the_reference_names_everything_public():
    public = [getattr(c45py, name) for name in c45py.__all__]
    kinds = [kind for kind in public if isinstance(kind, type) and not issubclass(kind, tuple)]
    options = [field.name for kind in (Options, RuleOptions) for field in fields(kind)]
    names = {*c45py.__all__, *options, *(name for kind in kinds for name in members(kind))}
    reference = text_of("docs/api.md")
    assert len(names) > 90
    assert {n for n in names if n[0] != "_" and not re.search(rf"`{n}[`(]", reference)} == set()


def test_the_architecture_names_real_files():
    paths = set(re.findall(r"`([\w/]+(?:/|\.py|\.pyx|\.pxd|\.h))`", text_of("docs/architecture.md")))
    assert len(paths) > 80
    assert {
        path for path in paths if not any((PROJECT / top / path).exists() for top in ("", "c45py"))
    } == set()


def test_the_options_offered_to_users_of_weka_exist():
    table = text_of("docs/coming-from.md").split("## Weka")[1].split("## ")[0]
    cells = [row.split("|")[2] for row in table.splitlines() if row.startswith("| `")]
    offered = set(re.findall(r"(?<![\w-])--?[a-zA-Z][\w-]*", " ".join(cells)))
    assert len(offered) > 8
    assert offered <= {spelling for option in COMMAND.options for spelling in option.spellings}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", text_of(page)):
        target = (PROJECT / page).parent / path if path else PROJECT / page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
