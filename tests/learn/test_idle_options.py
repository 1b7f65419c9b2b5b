import warnings

import pytest
from sklearn.base import clone
from sklearn.datasets import load_iris
from sklearn.ensemble import BaggingClassifier
from sklearn.model_selection import GridSearchCV

import c45py
from c45py import C45Classifier
from c45py.cli.c45.options import COMMAND
from c45py.cli.ecc45.options import COMMAND as ECC45
from c45py.cli.kit.parsing import parse

X, Y = load_iris(return_X_y=True)


def warnings_of(call):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        call()
    return [str(each.message) for each in caught]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"confidence": 10, "prune": False}, "confidence=10.0 has no effect with prune=False."),
        ({"confidence": 10, "textbook": True}, "confidence=10.0 has no effect with textbook=True."),
        ({"gain_ratio": True}, "gain_ratio=True has no effect without textbook=True."),
        ({"keep_min_cases": True}, "keep_min_cases=True has no effect without subsets=True."),
        ({"credal_s": 2}, "credal_s=2.0 has no effect without credal=True."),
        (
            {"confidence": 0.25},
            "confidence=0.25 means a quarter of one percent, which prunes very hard."
            " For Weka's -C 0.25, give confidence=25.",
        ),
    ],
)
def test_the_library_warns_once(options, message):
    assert warnings_of(lambda: c45py.fit(X, Y, **options)) == [message]
    assert warnings_of(lambda: c45py.cross_validate(X, Y, folds=2, **options)) == [message]
    assert warnings_of(lambda: C45Classifier(**options).fit(X, Y)) == [message]


def test_a_seed_is_idle_only_where_nothing_is_random():
    assert warnings_of(lambda: c45py.fit(X, Y, seed=1)) == ["seed=1 has no effect without textbook=True."]
    assert not warnings_of(lambda: c45py.fit(X, Y, seed=1, textbook=True))
    assert not warnings_of(lambda: c45py.cross_validate(X, Y, folds=2, seed=1))


def test_defaults_and_scikit_learns_tools_are_quiet():
    grid = {"confidence": [10, 25], "credal": [False, True]}
    assert not warnings_of(lambda: c45py.fit(X, Y, prune=False, confidence=25))
    assert not warnings_of(lambda: clone(C45Classifier(textbook=True)).fit(X, Y))
    assert not warnings_of(lambda: C45Classifier(random_state=None).fit(X, Y))
    assert not warnings_of(lambda: GridSearchCV(C45Classifier(), grid, cv=2).fit(X, Y))
    assert not warnings_of(lambda: BaggingClassifier(C45Classifier(), 2).fit(X, Y))


def test_wekas_confidence_gets_its_warning_in_a_search_too():
    search = GridSearchCV(C45Classifier(), {"confidence": [0.25]}, cv=2, refit=False)
    assert "For Weka's -C 0.25, give confidence=25." in warnings_of(lambda: search.fit(X, Y))[0]


@pytest.mark.parametrize(
    ("command", "words", "message"),
    [
        (COMMAND, "-c 25 --no-prune", "-c has no effect with --no-prune."),
        (COMMAND, "--textbook -c 10", "-c has no effect with --textbook."),
        (COMMAND, "--textbook --midpoints", "--midpoints has no effect with --textbook."),
        (COMMAND, "--gain-ratio", "--gain-ratio has no effect without --textbook."),
        (COMMAND, "--keep-min-cases", "--keep-min-cases has no effect without -s."),
        (COMMAND, "--seed 0 -t 3", "--seed has no effect without --textbook or --cv."),
        (COMMAND, "--annotate -v 0", "--annotate has no effect without -v."),
        (COMMAND, "--cv 3 --brief", "--brief has no effect with --cv."),
        (COMMAND, "-u --test a.csv", "-u has no effect with --test."),
        (
            COMMAND,
            "-c 0.07",
            "-c 0.07 means 0.07 of one percent, which prunes very hard. For Weka's -C 0.07, give -c 7.",
        ),
        (ECC45, "--keep-min-cases", "--keep-min-cases has no effect without -s."),
        (COMMAND, "--credal-s 2 -c 1 -s --keep-min-cases --cv 3 --seed 1", ""),
        (COMMAND, "--textbook --gain-ratio --seed 1 -v1 --annotate", ""),
        (ECC45, "--seed 1 --credal-s 2", ""),
    ],
)
def test_the_commands_warn_on_stderr(command, words, message, capsys):
    parse(command, words.split()).checked()
    assert capsys.readouterr() == ("", message and f"{command.name}: warning: {message}\n")
