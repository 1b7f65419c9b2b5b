"""Each operation on sparse values is numpy's on their dense form."""

import numpy as np
import pytest

from c45py.data.sparse import SparseValues, as_dense, cells_at, join_columns, join_rows, take_columns

DENSE = np.array([[0, 2, 0, -1], [0, 0, 0, 0], [np.nan, 0, 3, 0], [4, 5, 6, 7], [0, 0, 0, 0]], np.float32)
SPARSE = SparseValues.from_dense(DENSE)


def assert_holds(sparse, dense):
    assert isinstance(sparse, SparseValues)
    np.testing.assert_array_equal(as_dense(sparse), dense, strict=True)
    assert sparse.columns.tolist() == np.nonzero(dense)[1].tolist()


@pytest.mark.parametrize(
    "rows",
    [slice(None), slice(2, 9), slice(4, 1), slice(None, None, -2), np.array([3, 3, -1, 0]), DENSE[:, 1] > 0],
)
def test_selecting_rows(rows):
    assert_holds(SPARSE[rows], DENSE[rows])


@pytest.mark.parametrize("columns", [[3, 0, 1], [2], []])
def test_taking_columns(columns):
    assert_holds(take_columns(SPARSE, columns), DENSE[:, columns])


def test_joining():
    assert_holds(join_rows([SPARSE, DENSE[2:], SPARSE[:0]]), np.vstack([DENSE, DENSE[2:]]))
    assert_holds(join_columns(SPARSE, SPARSE[::-1]), np.hstack([DENSE, DENSE[::-1]]))


def test_one_columns_cells():
    assert cells_at(SPARSE, np.array([4, 3, 1, 0, 3]), 3).tolist() == [0, 7, 0, -1, 7]
