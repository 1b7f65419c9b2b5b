"""``--export``: write the tree in other formats."""

from __future__ import annotations

import os

from c45py.cli.c45.input import requested_source
from c45py.cli.c45.options import Request
from c45py.cli.kit.common import check_destination
from c45py.cli.kit.process import notifier
from c45py.errors import OptionError
from c45py.export.formats import DRAWINGS, export, export_format
from c45py.tree.files.saved import SCHEMA_SUFFIX
from c45py.tree.tree import Tree


def check_exports(request: Request) -> None:
    """Refuse before the work what could not be exported after it."""
    paths = request.every("export")
    kinds = {export_format(path) for path in paths}
    if request.has("export-depth") and kinds.isdisjoint(DRAWINGS):
        raise OptionError("--export-depth limits only pictures", "Export a .svg, .png or .dot file.")
    inputs = [*request.every("predict"), *request.every("model")]
    if not request.has("model"):
        inputs.append(requested_source(request).path)
    for path in paths:
        if os.path.basename(path).endswith(SCHEMA_SUFFIX):
            raise OptionError("is the name of a schema file", "Give the export a name of its own.", path)
        check_destination(path, inputs)


def write_exports(request: Request, tree: Tree) -> None:
    notify = notifier("c45")
    for path in request.every("export"):
        depth = request.get("export-depth") if export_format(path) in DRAWINGS else None
        export(tree, path, depth, lambda note: notify(f"note: {note} Choose another with --export-depth."))
