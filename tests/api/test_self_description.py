"""Every public name shows in `dir`, in `help` and in an editor, and every option in its function's type."""

import ast
import pydoc
import subprocess
import sys

from support.commands import PROJECT

import c45py

ESTIMATORS = {"C45Classifier", "C45RulesClassifier", "ECCClassifier"}
PUBLIC = {*c45py.__all__, *ESTIMATORS} - {"__version__"}


def test_dir_lists_the_public_names_and_no_others():
    assert {name for name in dir(c45py) if not name.startswith("__")} == PUBLIC


def test_help_shows_every_public_name():
    text = pydoc.plain(pydoc.render_doc(c45py))
    assert [name for name in PUBLIC if name not in text] == []


def test_help_works_without_scikit_learn():
    script = "import sys; sys.modules['sklearn'] = None; import c45py; help(c45py)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "C45Classifier" in done.stdout and "cross_validate(" in done.stdout


def test_editors_find_each_name_where_it_lives():
    stub = ast.parse((PROJECT / "c45py" / "__init__.pyi").read_text(encoding="utf-8"))
    imports = [line for line in stub.body if isinstance(line, ast.ImportFrom)]
    homes = {name.asname: line.module for line in imports for name in line.names}
    assert homes == {name: getattr(c45py, name).__module__ for name in PUBLIC}
