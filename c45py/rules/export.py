"""Writes a rule list in the format that a file's suffix names."""

from __future__ import annotations

import os
from collections.abc import Callable

from c45py.atomic import write_atomically
from c45py.errors import OptionError
from c45py.export.kinds import first_line
from c45py.rules.files.rules_json import encode_json
from c45py.rules.python import rules_python
from c45py.rules.rule_list import RuleList
from c45py.rules.sql import rules_sql
from c45py.rules.text import list_text

_ENCODERS: dict[str, Callable[[RuleList], bytes]] = {
    ".json": encode_json,
    ".py": lambda rules: rules_python(rules).encode(),
    ".sql": lambda rules: rules_sql(rules).encode(),
    ".txt": lambda rules: (first_line("text", "rule set") + list_text(rules)).encode(),
}


def check_suffix(path: str | os.PathLike[str]) -> str:
    suffix = os.path.splitext(path)[1].lower()
    if suffix not in _ENCODERS:
        remedy = f"End the name in one of {', '.join(_ENCODERS)}."
        raise OptionError("the suffix names no format for rules", remedy, path)
    return suffix


def export_rules(rules: RuleList, path: str | os.PathLike[str]) -> None:
    write_atomically(path, _ENCODERS[check_suffix(path)](rules))
