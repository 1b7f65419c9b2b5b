"""Cases with several labels, out of a file."""

from __future__ import annotations

import numbers
import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from c45py.api.dataset import Ordered, UnknownWords, reading_options
from c45py.data.frames.from_table import column_of_numbers
from c45py.data.schema import Attribute
from c45py.data.sparse import as_dense
from c45py.data.table import Floats
from c45py.errors import OptionError
from c45py.multilabel.data import UNKNOWN, LoadedSet
from c45py.multilabel.files.load import read_datasets
from c45py.multilabel.limits import MOST_LABELS
from c45py.notices import warn
from c45py.ranges import Range
from c45py.tree.probabilities import Doubles

Names = str | Iterable[str]
_HOW_TO_SELECT = "Give a slice, a mask or a list of positions."


class MultiLabelDataset:
    """Cases with their labels, as `read_multilabel` gives them. ``data[rows]`` selects some of the cases."""

    def __init__(self, loaded: LoadedSet) -> None:
        self._loaded = loaded

    def __len__(self) -> int:
        return len(self._loaded.data)

    def __repr__(self) -> str:
        attributes, labels = len(self.attributes), len(self.label_names)
        return f"<MultiLabelDataset: {len(self)} cases, {attributes} attributes, {labels} labels>"

    def __getitem__(self, rows: Any) -> MultiLabelDataset:
        """`rows` is a slice, a mask or a list of positions."""
        try:
            chosen = np.arange(len(self), dtype=np.int32)[rows]
        except IndexError as error:
            raise OptionError(f"these are not rows of the data set: {error}", _HOW_TO_SELECT) from None
        if np.ndim(chosen) != 1:
            raise OptionError(f"the rows are given as {type(rows).__name__}", _HOW_TO_SELECT)
        return MultiLabelDataset(replace(self._loaded, data=self._loaded.data.take(chosen), test_cases=0))

    @property
    def attributes(self) -> tuple[Attribute, ...]:
        """The columns that are not labels, as declared or inferred."""
        return self._loaded.data.attributes

    @property
    def label_names(self) -> tuple[str, ...]:
        """In the file's order."""
        return self._loaded.data.label_names

    @property
    def labels(self) -> Doubles:
        """A row for each case and a column for each label: 1, 0, or NaN for unknown."""
        labels = self._loaded.data.labels
        return np.where(labels == UNKNOWN, np.nan, labels.astype(np.float64))

    @property
    def test_cases(self) -> int:
        """How many of the last cases came from a ``STEM-test.arff``."""
        return self._loaded.test_cases

    def to_pandas(self) -> tuple[Any, Any]:
        """``X`` and ``y`` for an estimator. Discrete columns are categorical, and ignored ones left out."""
        try:
            import pandas as pd
        except ImportError:
            remedy = "Install c45py's pandas extra: pip install pandas"
            raise OptionError("to_pandas needs pandas", remedy) from None
        values, columns = as_dense(self._loaded.data.values, "as a frame needs"), {}
        for attribute, column in zip(self.attributes, values.T, strict=True):
            if attribute.kind != "ignored":
                columns[attribute.name] = _as_series(pd, column, attribute)
        labels = self.labels
        whole = labels if np.isnan(labels).any() else labels.astype(np.int64)
        return pd.DataFrame(columns), pd.DataFrame(whole, columns=self.label_names)


def _as_series(pandas: Any, numbers: Floats, attribute: Attribute) -> Any:
    """The cells that an attribute's numbers stand for, in one of pandas' types."""
    column = column_of_numbers(numbers, attribute)
    if column.levels is None:
        return column.cells
    return pandas.Categorical.from_codes(column.cells, column.levels, ordered=bool(attribute.notation.levels))


def read_multilabel(
    path: str | os.PathLike[str],
    *,
    labels: int | Names | None = None,
    ignore: Names = (),
    discrete: Names = (),
    continuous: Names = (),
    ordered: Ordered = (),
    header: bool = True,
    header_line: int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    date_format: str | None = None,
    decimal_mark: str | None = None,
    unknown: UnknownWords = (),
) -> MultiLabelDataset:
    """Read cases with several labels, as ``ecc45 -f`` does.

    Args:
        path: An ARFF, CSV, TSV, Parquet or C4.5 file, or its stem. A training and a test file are read
            as one.
        labels: A number n for the last n columns, or the labels' names. Without it, Mulan's XML file or
            MEKA's ``-C`` says which columns they are.
        ignore, discrete, continuous, ordered, header, header_line, separator, encoding: As in `read`.
        date_format, decimal_mark, unknown: As in `read`.
    """
    if not isinstance(path, (str, os.PathLike)):
        remedy = "Give a file's name. ECCClassifier takes tables in memory."
        raise OptionError(f"the path is of the type {type(path).__name__}", remedy)
    wanted: Any = labels
    if isinstance(labels, numbers.Number):
        wanted = int(Range(True, 1, MOST_LABELS).check("labels", labels))
    options = reading_options(
        header, header_line, separator, encoding, ignore=ignore, discrete=discrete, continuous=continuous
    )
    options = options._replace(
        ordered=ordered, date_format=date_format, decimal_mark=decimal_mark, unknown=unknown
    )
    return MultiLabelDataset(read_datasets([os.fspath(path)], warn, options, wanted)[0])


def loaded_set(dataset: MultiLabelDataset) -> LoadedSet:
    """For the rest of the package."""
    return dataset._loaded
