"""What the project's owner asks of every release: its top level, its commands and its dependencies."""

import configparser
import re

import pytest
from support.commands import PROJECT, run
from support.scripts import SCRIPTS


@pytest.fixture
def settings():
    parser = configparser.ConfigParser()
    parser.read(PROJECT / "setup.cfg", encoding="utf-8")
    return parser


def test_the_top_level_has_what_the_card_names():
    assert [name for name in ("setup.cfg", "README.md") if not (PROJECT / name).is_file()] == []
    assert [name for name in ("c45py", "man", "samples", "tests") if not (PROJECT / name).is_dir()] == []


def test_setup_cfg_is_the_one_home_of_metadata_dependencies_and_commands(settings):
    assert settings["metadata"]["name"] == "c45py"
    assert {"c45", "c45rules", "consult", "consultr", "c45xval", "ecc45"} <= SCRIPTS.keys()
    assert not re.search(r"^\[(project|tool\.setuptools)", (PROJECT / "pyproject.toml").read_text(), re.M)
    assert not re.search("install_requires|extras_require|entry_points", (PROJECT / "setup.py").read_text())


def test_any_new_dependency_is_an_extra(settings):
    needed = re.findall(r"^[\w-]+", settings["options"]["install_requires"], re.M)
    assert needed == ["charset-normalizer", "numpy", "rich"]


@pytest.mark.parametrize("words", ["-f golf -v 2", "-s -m 4"])
def test_the_cards_commands_grow_a_tree(samples, words):
    done = run("c45", *words.split(), cwd=samples)
    assert done.returncode == 0
    assert "Tree saved" in done.stdout
