"""The names that installing the project gives, each with the command that it runs."""

import re

from support.commands import PROJECT

_SETTINGS = (PROJECT / "setup.cfg").read_text(encoding="utf-8")
SCRIPTS = dict(re.findall(r"^ +([\w.]+) = c45py\.cli\.(\w+):main", _SETTINGS, re.M))
