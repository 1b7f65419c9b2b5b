"""Seeded tables with every kind of column, and their unpruned trees."""

import numpy as np

from c45py.data.schema import Attribute, Schema
from c45py.data.table import Table
from c45py.learn.fit import fit_tree
from c45py.learn.options import Options
from c45py.learn.training import TrainingSet


def seeded_table(seed, cases, classes=3, unknown=0.0, noise=0.2):
    random = np.random.default_rng(seed)
    attributes = [
        Attribute("fine", "continuous"),
        Attribute("coarse", "continuous"),
        Attribute("id", "ignored"),
    ]
    columns = [random.normal(size=cases), random.integers(-3, 4, cases) / 4, np.arange(cases)]
    for arity in (2, 3, 5, 9):
        attributes.append(Attribute(f"d{arity}", "discrete", tuple(f"v{value}" for value in range(arity))))
        columns.append(np.floor(random.random(cases) ** 1.5 * arity))
    values = np.ascontiguousarray(np.array(columns, np.float32).T)
    scores = np.sin(values[:, [0, 1, 3, 4, 5, 6]] * 1.7) @ random.normal(size=(6, classes))
    labels = np.where(
        random.random(cases) < noise, random.integers(classes, size=cases), scores.argmax(axis=1)
    )
    values[random.random(values.shape) < unknown] = np.nan
    schema = Schema(tuple(attributes), tuple(f"c{label}" for label in range(classes)))
    return Table(schema, values, labels.astype(np.int32))


def unpruned_trees(table, **options):
    return [trial.unpruned for trial in fit_tree(TrainingSet(table), Options(**options)).trials]


def records_of(table):
    """The cases as dictionaries, with None for unknown."""
    return [
        {
            each.name: None if cell != cell else each.values[int(cell)] if each.values else cell
            for each, cell in zip(table.schema.attributes, row, strict=True)
        }
        for row in table.values.tolist()
    ]
