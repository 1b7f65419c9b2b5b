"""Every public name shows in `dir`, in `help` and in an editor, and every option in its function's type."""

import ast
import inspect
import pydoc
import subprocess
import sys
from dataclasses import fields

import pytest
from support.commands import PROJECT

import c45py
from c45py.api import keywords
from c45py.learn.options import Options, chain_options
from c45py.rules.options import PRUNED_TREE_OPTIONS, RuleOptions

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


OF_TREES = {field.name: field for field in fields(Options)}
OF_RULES_ALONE = {field.name: field for field in fields(RuleOptions)}
OF_RULES = {name: OF_TREES[name] for name in OF_TREES if name not in PRUNED_TREE_OPTIONS} | OF_RULES_ALONE
OF_CHAINS = {name: OF_TREES[name] for name in chain_options()}


def defaults_of(function):
    return {name: each.default for name, each in inspect.signature(function).parameters.items()}


def declared_among(defaults):
    return {name: default for name, default in defaults.items() if name in OF_TREES | OF_RULES_ALONE}


@pytest.mark.parametrize(
    ("function", "declared"),
    [
        ("fit", OF_TREES),
        ("cross_validate", OF_TREES | OF_RULES_ALONE),
        ("fit_rules", OF_RULES),
        ("fit_ensemble", OF_CHAINS),
    ],
)
def test_a_functions_signature_has_each_of_its_options(function, declared):
    found = declared_among(defaults_of(getattr(c45py, function)))
    assert found == {name: field.default for name, field in declared.items()}


def test_each_options_type_is_the_declared_one():
    typed = keywords.TreeOrRuleKeywords.__annotations__
    declared = {name: field.type for name, field in (OF_TREES | OF_RULES_ALONE).items()}
    assert {name: hint.__forward_arg__ for name, hint in typed.items()} == declared


@pytest.mark.parametrize(
    ("estimator", "declared", "function", "shared"),
    [
        ("C45Classifier", OF_TREES, "fit", ["costs", "class_weight"]),
        ("C45RulesClassifier", OF_RULES, "fit_rules", ["costs"]),
        ("ECCClassifier", OF_CHAINS, "fit_ensemble", ["method", "chains", "threshold"]),
    ],
)
def test_an_estimators_parameters_and_defaults_are_the_declared_ones(estimator, declared, function, shared):
    of_function = defaults_of(getattr(c45py, function))
    expected = {name: field.default for name, field in declared.items()}
    expected["random_state"] = expected.pop("seed")
    expected |= {name: of_function[name] for name in shared}
    expected |= {"categorical_features": None, "n_jobs": None}
    expected |= dict.fromkeys(["ordered", "date_format", "decimal_mark", "unknown"])
    assert defaults_of(getattr(c45py, estimator)) == expected


def test_a_type_checker_refuses_a_misspelt_option(tmp_path):
    mypy = pytest.importorskip("mypy.api")
    program = "import c45py\nc45py.fit('golf', min_cases=3)\nc45py.fit('golf', min_casse=3)\n"
    settings = tmp_path / "mypy.ini"
    settings.write_text(f"[mypy]\nmypy_path = {PROJECT}\nfollow_imports = silent\nno_site_packages = True\n")
    report, _, _ = mypy.run(["--config-file", str(settings), "--cache-dir", str(tmp_path), "-c", program])
    (error,) = [line for line in report.splitlines() if line.startswith("<string>") and ": error:" in line]
    assert error.startswith('<string>:3: error: Unexpected keyword argument "min_casse"')
