"""Saves and finds the rules of a stem. Like a tree file, a rules file holds no names."""

from __future__ import annotations

import os
from dataclasses import replace

from c45py.atomic import taking_turns
from c45py.data.files.json_file import read_bytes
from c45py.data.files.source import Source, sibling
from c45py.data.read_options import DEFAULT_READING, ReadOptions
from c45py.errors import InputError, OutputError
from c45py.file_kinds import TEXT_RULES, kind_of_file, refuse_other_kinds
from c45py.formats import TEXT
from c45py.notices import Notify, warning
from c45py.phrases import parameter
from c45py.rules.files.rules_file import decode_rules, encode_rules
from c45py.rules.files.rules_json import decode_json
from c45py.rules.files.training_counts import counts_from_json, counts_to_json
from c45py.rules.rule_list import MAX_RULES, RuleList
from c45py.tree.files.saved import is_newer, names_suffice, read_with_schema
from c45py.tree.files.schema_file import SchemaFile


def save_rules(source: Source, stem: str, rules: RuleList) -> None:
    if len(rules) > MAX_RULES:
        raise OutputError(
            f"cannot hold {len(rules):,} rules, since Release 8's format has room for {MAX_RULES:,}",
            "Export them as JSON, which has no limit, or make fewer with a lower "
            + parameter("confidence")
            + ".",
            f"{stem}.rules",
        )
    with taking_turns(f"{stem}.rules"):
        as_declared = names_suffice(source, stem, rules.schema) and not os.path.exists(
            SchemaFile(stem, "tree").path
        )
        files = [(f"{stem}.rules", encode_rules(rules))]
        SchemaFile(stem, "rules").write_with(
            files, None if as_declared else rules.schema, counts_to_json(rules)
        )


def load_rules(source: Source, stem: str, notify: Notify, options: ReadOptions = DEFAULT_READING) -> RuleList:
    """The rules that ``c45rules`` made from `source`, and saved in ``stem.rules``."""
    path, trees, remedy = sibling(stem, ".rules"), sibling(stem, ".unpruned"), how_to_make(source, stem)
    kind = kind_of_file(path)
    if kind and kind.family == TEXT.suffixes[0]:  # Say so even if there is no schema beside it.
        raise InputError(TEXT_RULES.statement, f"Give that file another name. {remedy}", path)
    content, schema = read_with_schema(source, stem, ".rules", remedy, notify, options)
    rules = decode_rules(content, schema, path)
    if is_newer(trees, path):
        notify(warning(f"{trees} is newer than {path}, which may be out of date. {remedy}"))
    if not schema.costs:
        return rules
    saved = SchemaFile(stem, "rules")
    try:
        return replace(rules, training_counts=counts_from_json(saved.remarks_on(content), schema))
    except ValueError as fault:
        raise InputError(f"is damaged: {fault}", remedy, saved.path) from None


def load_rule_file(path: str, notify: Notify, options: ReadOptions = DEFAULT_READING) -> RuleList:
    """The rules in a ``.rules`` file, or in a JSON model."""
    refuse_other_kinds(path, "rules")
    stem, suffix = os.path.splitext(path)
    if suffix.lower() == ".rules":
        return load_rules(Source(stem, "c45", sibling(stem, ".data")), stem, notify, options)
    return decode_json(read_bytes(path, "Give a .rules file, or rules that were exported as JSON."), path)


def how_to_make(source: Source, stem: str) -> str:
    elsewhere = "" if stem == source.stem else f" --output {stem}"
    name = source.stem if source.format == "c45" else source.path
    return f"Make the rules with: c45rules -f {name}{elsewhere}"
