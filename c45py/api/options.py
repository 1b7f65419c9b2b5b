"""Turns the library's keywords into the options of trees and of rules."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from c45py.api.dataset import read
from c45py.errors import OptionError
from c45py.learn.declarations import declarations, from_keywords
from c45py.learn.options import Options
from c45py.rules.options import PRUNED_TREE_OPTIONS, RuleOptions


def checked_options(keywords: Mapping[str, Any]) -> Options:
    for name in keywords:
        if name in inspect.signature(read).parameters:
            raise OptionError(f"{name} is an argument of read()", f"Give read(data, {name}=...) as the data.")
    return from_keywords(Options, keywords)


def checked_rule_options(keywords: Mapping[str, Any]) -> tuple[Options, RuleOptions]:
    """The options of the trees that rules come from, and those of the rules. `confidence` is the rules'."""
    for_rules = {name: value for name, value in keywords.items() if name in declarations(RuleOptions)}
    for_trees = {name: value for name, value in keywords.items() if name not in for_rules}
    for name in for_trees:
        if name in PRUNED_TREE_OPTIONS:
            remedy = "Leave it out. Rules come from the unpruned tree, with hard thresholds."
            raise OptionError(f"{name} does not apply to rules", remedy)
        if name not in declarations(Options) and (near := get_close_matches(name, declarations(RuleOptions))):
            raise OptionError(f"there is no option {name!r}", f"Did you mean {near[0]}?")
    return checked_options(for_trees), RuleOptions(**for_rules)
