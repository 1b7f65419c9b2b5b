"""Under costs, every export gives the model's own classes and its true probabilities."""

import numpy as np
import pytest
from databases import DATABASES, query_records
from hypothesis import given, settings
from hypothesis import strategies as st
from rule_reader import Rules
from support.library_cases import OPTIONS, SEEDS, awkward_task, run_module

import c45py

pytestmark = pytest.mark.filterwarnings("ignore")


@settings(max_examples=10, deadline=None)
@given(SEEDS, OPTIONS, st.sampled_from([0.2, 2.5, 10]), st.sampled_from(DATABASES))
def test_a_trees_exports(seed, options, cost, database):
    training, truth, new = awkward_task(seed)
    model = c45py.fit(training, truth, costs={truth[0]: cost}, **options)
    classes, chances = model.predict(new).tolist(), model.predict_proba(new)

    module = run_module(model.to_python())
    assert [module["predict"](case) for case in new] == classes
    np.testing.assert_allclose([list(module["predict_proba"](case).values()) for case in new], chances)
    assert [model.explain(case).prediction for case in new] == classes

    names, rows = query_records(database, model.to_sql(), model.schema, new)
    first = names.index("prediction")
    assert [row[first] for row in rows] == classes
    np.testing.assert_allclose([row[first + 1 :][: chances.shape[1]] for row in rows], chances, atol=1e-5)

    # The text has true counts, and multiplying them by the costs may settle a tie the other way.
    text, stakes = Rules(model.to_rules()), np.sort(chances * model.schema.costs)
    for at in np.flatnonzero(stakes[:, -1] > stakes[:, -2] * (1 + 1e-5))[::2]:
        assert text.predict(new[at]) == classes[at]


@settings(max_examples=8, deadline=None)
@given(SEEDS, st.sampled_from([3, 30]), st.sampled_from(DATABASES))
def test_a_rule_sets_exports(seed, cost, database):
    training, truth, new = awkward_task(seed)
    rules = c45py.fit_rules(training, truth, costs={truth[0]: cost})
    classes = rules.predict(new).tolist()
    module = run_module(rules.to_python())
    assert [module["predict"](case) for case in new] == classes
    names, rows = query_records(database, rules.to_sql(), rules.schema, new)
    assert [row[names.index("prediction")] for row in rows] == classes
