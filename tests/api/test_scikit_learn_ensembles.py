"""What the manual says of scikit-learn's ensembles."""

import pandas as pd
import pytest
from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier
from support.commands import SAMPLES

from c45py import C45Classifier

CONTRACTS = pd.read_csv(SAMPLES / "contracts.csv")
X, Y = CONTRACTS.select_dtypes("number"), CONTRACTS["rating"]


def test_boosting_refuses_unknown_values():
    with pytest.raises(ValueError, match="NaN"):
        AdaBoostClassifier(C45Classifier()).fit(X, Y)


def test_bagging_drops_the_names_of_columns_and_classes():
    schema = BaggingClassifier(C45Classifier(), 1).fit(X, Y).estimators_[0].model_.schema
    assert (schema.attributes[0].name, schema.classes) == ("x0", ("0", "1"))
