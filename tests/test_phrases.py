"""Each front spells a parameter in its own way, and leaves users' text alone."""

import pickle

import pytest

from c45py.cli.c45.options import COMMAND
from c45py.errors import InputError, spelled_as
from c45py.notices import warning
from c45py.phrases import parameter


@pytest.mark.parametrize(
    ("mention", "in_library", "in_command"),
    [
        (parameter("ignore"), "ignore=", "--ignore"),
        (parameter("min_cases", 4), "min_cases=4", "-m 4"),
        (parameter("keep_min_cases", True), "keep_min_cases=True", "--keep-min-cases"),
        (parameter("prune", False), "prune=False", "--no-prune"),
        (parameter("max_depth"), "max_depth=", "--export-depth"),
    ],
)
def test_a_notice_in_both_spellings(mention, in_library, in_command):
    notice = warning("the cell '--ignore' needs " + mention + ".")
    assert str(notice) == f"warning: the cell '--ignore' needs {in_library}."
    assert notice.line(COMMAND.spell) == f"warning: the cell '--ignore' needs {in_command}."


def test_an_error_is_respelled_even_after_pickling():
    error = pickle.loads(
        pickle.dumps(InputError("it is bad", "Use " + parameter("target") + ".", "t.csv", 3))
    )
    assert str(error) == "t.csv:3: it is bad\n  Use target=."
    with pytest.raises(InputError, match="Use --target"), spelled_as(COMMAND.spell):
        raise error
