"""``--export``: write the tree in other formats."""

from __future__ import annotations

from functools import partial

from c45py.cli.kit.destinations import Saver
from c45py.cli.kit.predicting import check_export_destinations
from c45py.cli.kit.request import Request
from c45py.errors import OptionError
from c45py.export.formats import DRAWINGS, export, export_format
from c45py.tree.tree import Tree


def check_exports(request: Request) -> None:
    """Refuse before the work what could not be exported after it."""
    kinds = {export_format(path) for path in request.every("export")}
    if request.has("export-depth") and kinds.isdisjoint(DRAWINGS):
        raise OptionError("--export-depth limits only pictures", "Export a .svg, .png, .pdf or .dot file.")
    check_export_destinations(request)


def write_exports(request: Request, tree: Tree, saver: Saver) -> None:
    for path in request.every("export"):
        depth = request.get("export-depth") if export_format(path) in DRAWINGS else None
        saver.attempt(partial(export, tree, path, depth, request.notify))
