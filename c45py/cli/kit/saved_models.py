"""The saved model that a request names: by ``--model``, or else by ``-f`` and ``--output``."""

from __future__ import annotations

from typing import TYPE_CHECKING

from c45py.cli.kit.destinations import saved_stem
from c45py.cli.kit.reading import read_options, requested_source
from c45py.cli.kit.request import Request
from c45py.data.files.half_characters import check_whole_characters
from c45py.tree.files.saved import load_tree, load_trees
from c45py.tree.tree import Tree

if TYPE_CHECKING:
    from c45py.rules.rule_list import RuleList


def requested_tree(request: Request) -> Tree:
    notify, reading = request.notify, read_options(request)
    if request.has("model"):
        tree = load_tree(request.get("model"), notify, reading)
        check_whole_characters(tree.schema, request.get("model"))
        return tree
    source = requested_source(request)
    return load_trees(source, saved_stem(request, source), ".tree", notify, reading)[0]


def requested_rules(request: Request) -> RuleList:
    from c45py.rules.files.saved import load_rule_file, load_rules

    notify, reading = request.notify, read_options(request)
    if request.has("model"):
        rules = load_rule_file(request.get("model"), notify, reading)
        check_whole_characters(rules.schema, request.get("model"))
        return rules
    source = requested_source(request)
    return load_rules(source, saved_stem(request, source), notify, reading)
