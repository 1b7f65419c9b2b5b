"""Saves and finds the rules of a stem. They share the schema of its trees."""

from __future__ import annotations

from c45py.atomic import taking_turns, write_atomically
from c45py.data.files.source import Source, sibling
from c45py.data.read_options import DEFAULT_READING, ReadOptions
from c45py.errors import OutputError
from c45py.export.rules_suffix import kind_of_rules_file
from c45py.notices import Notify, warning
from c45py.rules.files.rules_file import TEXT_RULES, decode_rules, encode_rules
from c45py.rules.rule_list import RuleList
from c45py.tree.files.saved import is_newer, read_with_schema


def check_replaceable(stem: str) -> None:
    """Refuse if saving would overwrite an export."""
    if kind_of_rules_file(path := f"{stem}.rules") == "text":
        raise OutputError(TEXT_RULES, f"It is left as it is. Rename it, say to {stem}.txt.", path)


def save_rules(stem: str, rules: RuleList) -> None:
    with taking_turns(f"{stem}.rules"):
        check_replaceable(stem)
        write_atomically(f"{stem}.rules", encode_rules(rules))


def load_rules(source: Source, stem: str, notify: Notify, options: ReadOptions = DEFAULT_READING) -> RuleList:
    """The rules that ``c45rules`` made from `source`, and saved in ``stem.rules``."""
    path, trees, remedy = sibling(stem, ".rules"), sibling(stem, ".unpruned"), how_to_make(source, stem)
    content, schema = read_with_schema(source, stem, ".rules", remedy, notify, options)
    rules = decode_rules(content, schema, path)
    if is_newer(trees, path):
        notify(warning(f"{trees} is newer than {path}, which may be out of date. {remedy}"))
    return rules


def how_to_make(source: Source, stem: str) -> str:
    elsewhere = "" if stem == source.stem else f" --output {stem}"
    name = source.stem if source.format == "c45" else source.path
    return f"Make the rules with: c45rules -f {name}{elsewhere}"
