"""``--export``: write the tree in other formats."""

from __future__ import annotations

import os
from functools import partial

from c45py.cli.kit.destinations import Saver, check_destination
from c45py.cli.kit.reading import requested_source
from c45py.cli.kit.request import Request
from c45py.errors import OptionError
from c45py.export.formats import DRAWINGS, export, export_format
from c45py.tree.files.schema_file import SCHEMA_SUFFIX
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


def write_exports(request: Request, tree: Tree, saver: Saver) -> None:
    for path in request.every("export"):
        depth = request.get("export-depth") if export_format(path) in DRAWINGS else None
        saver.attempt(partial(export, tree, path, depth, request.notify))
