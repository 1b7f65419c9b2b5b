"""Reads the unpruned trees that ``c45`` saved, and the cases that it grew them from."""

from __future__ import annotations

import os
from dataclasses import replace

from c45py.cli.kit.class_numbers import with_requested_costs
from c45py.cli.kit.destinations import saved_stem
from c45py.cli.kit.predicting import check_saved_columns
from c45py.cli.kit.reading import read_options, requested_source
from c45py.cli.kit.request import Request
from c45py.data.files.load import Source, read_again, read_schema, read_training
from c45py.data.plan import class_attribute
from c45py.data.schema import Attribute, Schema
from c45py.data.table import Table
from c45py.errors import InputError
from c45py.notices import note, warning
from c45py.rules.weights import check_whole_costs
from c45py.tree.files.saved import how_to_grow, load_trees
from c45py.tree.files.schema_file import SchemaFile
from c45py.tree.importances import tested_attributes
from c45py.tree.tree import Tree
from c45py.wording import quoted_list


def read_inputs(request: Request, source: Source) -> tuple[Table, list[Tree]]:
    stem = saved_stem(request, source)
    if source.path != "-" and not os.path.exists(source.path):
        # There is no tree either, but the advice to grow one would be no use. This says what is missing.
        read_training(source, request.notify, read_options(request))
    trees = load_trees(source, stem, ".unpruned", request.notify, read_options(request))
    schema = trees[0].schema
    cases = _read_cases(request, source, schema)
    if not _fits(cases.schema, schema, trees):
        cause = f"was grown with other attributes, values or classes than {source.path} has"
        raise InputError(cause, how_to_grow(source, stem), f"{stem}.unpruned")
    return cases, trees


def with_costs_in_force(request: Request, source: Source, cases: Table, saved: Schema) -> Table:
    """The cases with the costs of ``--cost``, or else with those that the trees were `saved` with."""
    cases = with_requested_costs(request, replace(cases, schema=replace(cases.schema, costs=saved.costs)))
    check_whole_costs(cases.schema)
    trees = f"{saved_stem(request, source)}.unpruned"
    if cases.schema.costs != saved.costs:
        how = "with other costs" if saved.costs else "without costs"
        remedy = "Give c45 the same --cost first, or the rules may miss what these costs call for."
        request.notify(warning(f"the rules come from {trees}, which was grown {how}. {remedy}"))
    elif saved.costs and not request.has("cost"):
        request.notify(note(f"the rules take the costs that {trees} was grown with."))
    return cases


def warn_of_other_roles(request: Request, schema: Schema) -> None:
    """For ``--cv``, which does not take the columns' roles from the saved trees, as other runs do."""
    saved_file = SchemaFile(requested_source(request).stem, "tree")
    try:
        saved = saved_file.schema("")
    except InputError:
        return
    kinds = {attribute.name: attribute.kind for attribute in schema.attributes}
    differing = [each.name for each in saved.attributes if kinds.get(each.name) not in (each.kind, "ignored")]
    if differing:
        request.notify(
            warning(
                f"{saved_file.model_path} was grown with another role for {quoted_list(differing)}."
                " --cv takes nothing from it: repeat any --target, --ignore or --discrete that c45 had."
            )
        )


def _read_cases(request: Request, source: Source, schema: Schema) -> Table:
    """Read the training cases, whose columns have the roles and notations that were saved in `schema`."""
    options = read_options(request)
    if source.format != "c45":
        check_saved_columns(request, schema, "tree")
        return read_again(source, schema, request.notify, options)
    # The names file may have changed. That is for `_fits` to find, and is no fault of an option's.
    declared = {attribute.name for attribute in read_schema(source, lambda _: None, options).attributes}
    attributes = [attribute for attribute in schema.attributes if attribute.name in declared]
    options = options._replace(
        ignore=options.ignore + tuple(each.name for each in attributes if each.kind == "ignored"),
        unknown=options.unknown + class_attribute(schema).notation.unknown,
        notations={each.name: each.notation for each in attributes if _has_own_marks(each)},
    )
    return read_training(source, request.notify, options)


def _has_own_marks(attribute: Attribute) -> bool:
    """Whether an attribute's numbers were written with a decimal comma or with thousands separators."""
    return attribute.notation.measure == "amount" or attribute.notation.decimal_mark == ","


def _fits(found: Schema, saved: Schema, trees: list[Tree]) -> bool:
    """The rules may ignore more attributes than the trees did, as long as no tree tests them."""
    tested = {column for tree in trees for column in tested_attributes(tree)}
    if len(found.attributes) != len(saved.attributes):
        return False
    attributes = tuple(
        was if now.kind == "ignored" and column not in tested else now
        for column, (now, was) in enumerate(zip(found.attributes, saved.attributes, strict=True))
    )
    return replace(found, attributes=attributes) == saved
