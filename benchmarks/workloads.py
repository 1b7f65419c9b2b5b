"""Writes synthetic workloads as C4.5 files, the same on every run: workloads.py FOLDER NAME ..."""

import sys
from pathlib import Path
from typing import NamedTuple

CLASS_NOISE = 0.05
HELD_OUT = 20_000


class Shape(NamedTuple):
    cases: int
    continuous: int
    discrete: int
    classes: int
    unknown: float = 0.0
    """The share of values that are unknown."""
    decimals: int = 4
    values: int = 0
    """Each discrete attribute's number of values. 0 gives 2 to 10 in turn."""
    in_order: bool = False
    """Whether the cases are sorted by the first column."""


_NUMERIC = Shape(100_000, 20, 0, 2)
_FORMS = {
    "numeric-100k": _NUMERIC,
    "coarse-100k": _NUMERIC._replace(decimals=0),
    "numeric-holes-100k": _NUMERIC._replace(unknown=0.05),
    "coarse-holes-100k": _NUMERIC._replace(decimals=0, unknown=0.05),
}
WORKLOADS = {
    **_FORMS,
    **{f"{name}-sorted": shape._replace(in_order=True) for name, shape in _FORMS.items()},
    "numeric-1m": _NUMERIC._replace(cases=1_000_000),
    "mixed-100k": Shape(100_000, 10, 10, 5),
    "holes-100k": Shape(100_000, 10, 10, 5, unknown=0.05),
    "discrete-200k": Shape(200_000, 0, 30, 3),
    "numeric-20k": _NUMERIC._replace(cases=20_000),
    "mixed-10k": Shape(10_000, 10, 10, 5),
    "holes-10k": Shape(10_000, 10, 10, 5, unknown=0.05),
    "discrete-10k": Shape(10_000, 0, 30, 3),
    "wide-500": Shape(500, 10_000, 0, 2),
    "classes-100": Shape(20_000, 10, 10, 100),
    "values-200": Shape(50_000, 5, 1, 3, values=200),
}


def write(stem: Path, shape: Shape, held_out: int = 0) -> None:
    """Each attribute adds to each class's score, and the highest score is the class, but for noise."""
    import numpy as np  # Not at the top: a small parent process keeps its children's peak memory true.

    # The held-out cases share the concept, and have a generator of their own.
    concept = np.random.RandomState(45)
    parts = [(".data", shape.cases, concept), (".test", held_out, np.random.RandomState(46))]
    scores = [np.zeros((count, shape.classes)) for _, count, _ in parts]
    previous = [np.ones(count) for _, count, _ in parts]
    columns: list[list[np.ndarray]] = [[], []]
    declarations = []
    for index in range(shape.continuous + shape.discrete):
        names = np.array([f"v{value}" for value in range(shape.values or 2 + index % 9)])
        if index < shape.continuous:
            values = [np.round(rng.standard_normal(count), shape.decimals) for _, count, rng in parts]
            slopes = concept.standard_normal(shape.classes)
            effects = [np.outer(value, slopes) for value in values]
            texts = [np.char.mod(f"%.{shape.decimals}f", value) for value in values]
            declarations.append(f"x{index}: continuous.")
        else:
            codes = [rng.randint(len(names), size=count) for _, count, rng in parts]
            table = concept.standard_normal((len(names), shape.classes))
            values, texts = [code % 2 - 0.5 for code in codes], [names[code] for code in codes]
            effects = [table[code] for code in codes]
            declarations.append(f"d{index}: {', '.join(names)}.")
        for part, (_, count, rng) in enumerate(parts):
            sign = np.sign(previous[part])[:, None] if index % 3 == 2 else 1.0
            scores[part] += effects[part] * sign / (1 + (index * 7) % 10)
            columns[part].append(np.where(rng.random_sample(count) < shape.unknown, "?", texts[part]))
        previous = values
    classes = np.array([f"c{label}" for label in range(shape.classes)])
    Path(f"{stem}.names").write_text(", ".join(classes) + ".\n\n" + "\n".join(declarations) + "\n")
    for part, (suffix, count, rng) in enumerate(parts):
        is_noise = rng.random_sample(count) < CLASS_NOISE
        labels = np.where(is_noise, rng.randint(shape.classes, size=count), scores[part].argmax(axis=1))
        order = np.arange(count)
        if shape.in_order:
            order = np.argsort(
                np.where(columns[part][0] == "?", "inf", columns[part][0]).astype(float), kind="stable"
            )
        with open(f"{stem}{suffix}", "w", newline="\n") as out:
            for start in range(0, count, 50_000):
                chosen = order[start : start + 50_000]
                rows = zip(
                    *(column[chosen].tolist() for column in [*columns[part], classes[labels]]), strict=True
                )
                out.writelines(",".join(row) + "\n" for row in rows)


if __name__ == "__main__":
    if len(sys.argv) < 3 or not set(sys.argv[2:]) <= set(WORKLOADS):
        sys.exit(f"{__doc__}\nWorkloads: {', '.join(WORKLOADS)}")
    for name in sys.argv[2:]:
        write(Path(sys.argv[1], name), WORKLOADS[name], min(HELD_OUT, WORKLOADS[name].cases))
