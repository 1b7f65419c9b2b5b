"""Holds the result of a plain query to the model's own answers."""

import numpy as np
import pytest
from databases import query_records

import c45py

_SQLGLOT_NAMES = {"postgresql": "postgres", "sqlserver": "tsql"}


def parsed(sql, dialect):
    (statement,) = pytest.importorskip("sqlglot").parse(sql, read=_SQLGLOT_NAMES.get(dialect, dialect))
    return statement


def assert_agrees(dialect, model, cases):
    _, rows = query_records(dialect, model.to_sql(dialect=dialect), model.schema, cases)
    assert_rows_agree(rows, model, cases)


def assert_rows_agree(rows, model, cases):
    """A tree's class may differ only where two classes are within 1e-6."""
    assert [row[1] for row in rows] == list(model.apply(cases))
    if isinstance(model, c45py.RuleSet):
        assert [row[0] for row in rows] == list(model.predict(cases))
        return
    classes = list(model.schema.classes)
    expected = model.predict_proba(cases)
    chances = np.array([row[2 : 2 + len(classes)] for row in rows], float)
    np.testing.assert_allclose(chances, expected, atol=1e-6, rtol=0)
    assert (chances >= 0).all()
    scores = expected * (model.schema.costs or 1)
    chosen = scores[np.arange(len(rows)), [classes.index(row[0]) for row in rows]]
    assert (chosen > scores.max(axis=1) - 1e-6).all()
